from regender.cli.main import main

main()
