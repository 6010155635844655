apiVersion: v2
name: regender
description: Rewrites the grammatical gender of Spanish, Serbian and Arabic text
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
