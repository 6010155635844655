from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Gender(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    GENDER_UNSPECIFIED: _ClassVar[Gender]
    GENDER_MASCULINE: _ClassVar[Gender]
    GENDER_FEMININE: _ClassVar[Gender]

class Role(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ROLE_UNSPECIFIED: _ClassVar[Role]
    ROLE_SPEAKER: _ClassVar[Role]
    ROLE_ADDRESSEE: _ClassVar[Role]
    ROLE_PERSON: _ClassVar[Role]
    ROLE_GROUP: _ClassVar[Role]
    ROLE_THING: _ClassVar[Role]

class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STATUS_UNSPECIFIED: _ClassVar[Status]
    STATUS_REWRITTEN: _ClassVar[Status]
    STATUS_UNCHANGED: _ClassVar[Status]
    STATUS_WITHHELD: _ClassVar[Status]
    STATUS_ERROR: _ClassVar[Status]
GENDER_UNSPECIFIED: Gender
GENDER_MASCULINE: Gender
GENDER_FEMININE: Gender
ROLE_UNSPECIFIED: Role
ROLE_SPEAKER: Role
ROLE_ADDRESSEE: Role
ROLE_PERSON: Role
ROLE_GROUP: Role
ROLE_THING: Role
STATUS_UNSPECIFIED: Status
STATUS_REWRITTEN: Status
STATUS_UNCHANGED: Status
STATUS_WITHHELD: Status
STATUS_ERROR: Status

class Item(_message.Message):
    __slots__ = ("id", "text", "lang", "speaker", "addressee", "others", "referents", "flip", "source", "context", "markup", "engine")
    class ReferentsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Gender
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Gender, str]] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LANG_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_FIELD_NUMBER: _ClassVar[int]
    ADDRESSEE_FIELD_NUMBER: _ClassVar[int]
    OTHERS_FIELD_NUMBER: _ClassVar[int]
    REFERENTS_FIELD_NUMBER: _ClassVar[int]
    FLIP_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    MARKUP_FIELD_NUMBER: _ClassVar[int]
    ENGINE_FIELD_NUMBER: _ClassVar[int]
    id: str
    text: str
    lang: str
    speaker: Gender
    addressee: Gender
    others: Gender
    referents: _containers.ScalarMap[str, Gender]
    flip: bool
    source: str
    context: str
    markup: str
    engine: str
    def __init__(self, id: _Optional[str] = ..., text: _Optional[str] = ..., lang: _Optional[str] = ..., speaker: _Optional[_Union[Gender, str]] = ..., addressee: _Optional[_Union[Gender, str]] = ..., others: _Optional[_Union[Gender, str]] = ..., referents: _Optional[_Mapping[str, Gender]] = ..., flip: _Optional[bool] = ..., source: _Optional[str] = ..., context: _Optional[str] = ..., markup: _Optional[str] = ..., engine: _Optional[str] = ...) -> None: ...

class Edit(_message.Message):
    __slots__ = ("start", "end", "text", "referents")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REFERENTS_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    text: str
    referents: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., text: _Optional[str] = ..., referents: _Optional[_Iterable[str]] = ...) -> None: ...

class Referent(_message.Message):
    __slots__ = ("id", "role", "gender", "word", "confidence", "fixed_by", "withheld")
    ID_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    GENDER_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    FIXED_BY_FIELD_NUMBER: _ClassVar[int]
    WITHHELD_FIELD_NUMBER: _ClassVar[int]
    id: str
    role: Role
    gender: Gender
    word: str
    confidence: float
    fixed_by: str
    withheld: str
    def __init__(self, id: _Optional[str] = ..., role: _Optional[_Union[Role, str]] = ..., gender: _Optional[_Union[Gender, str]] = ..., word: _Optional[str] = ..., confidence: _Optional[float] = ..., fixed_by: _Optional[str] = ..., withheld: _Optional[str] = ...) -> None: ...

class Error(_message.Message):
    __slots__ = ("reason", "message")
    REASON_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    reason: str
    message: str
    def __init__(self, reason: _Optional[str] = ..., message: _Optional[str] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("id", "text", "status", "edits", "referents", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    REFERENTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    text: str
    status: Status
    edits: _containers.RepeatedCompositeFieldContainer[Edit]
    referents: _containers.RepeatedCompositeFieldContainer[Referent]
    error: Error
    def __init__(self, id: _Optional[str] = ..., text: _Optional[str] = ..., status: _Optional[_Union[Status, str]] = ..., edits: _Optional[_Iterable[_Union[Edit, _Mapping]]] = ..., referents: _Optional[_Iterable[_Union[Referent, _Mapping]]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class Slot(_message.Message):
    __slots__ = ("start", "end", "referents", "forms", "confidence")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    REFERENTS_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    referents: _containers.RepeatedScalarFieldContainer[str]
    forms: _containers.RepeatedScalarFieldContainer[str]
    confidence: float
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., referents: _Optional[_Iterable[str]] = ..., forms: _Optional[_Iterable[str]] = ..., confidence: _Optional[float] = ...) -> None: ...

class Variant(_message.Message):
    __slots__ = ("text", "genders")
    class GendersEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Gender
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Gender, str]] = ...) -> None: ...
    TEXT_FIELD_NUMBER: _ClassVar[int]
    GENDERS_FIELD_NUMBER: _ClassVar[int]
    text: str
    genders: _containers.ScalarMap[str, Gender]
    def __init__(self, text: _Optional[str] = ..., genders: _Optional[_Mapping[str, Gender]] = ...) -> None: ...

class RewriteRequest(_message.Message):
    __slots__ = ("item",)
    ITEM_FIELD_NUMBER: _ClassVar[int]
    item: Item
    def __init__(self, item: _Optional[_Union[Item, _Mapping]] = ...) -> None: ...

class RewriteResponse(_message.Message):
    __slots__ = ("result",)
    RESULT_FIELD_NUMBER: _ClassVar[int]
    result: Result
    def __init__(self, result: _Optional[_Union[Result, _Mapping]] = ...) -> None: ...

class RewriteBatchRequest(_message.Message):
    __slots__ = ("items",)
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[Item]
    def __init__(self, items: _Optional[_Iterable[_Union[Item, _Mapping]]] = ...) -> None: ...

class RewriteBatchResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Result]
    def __init__(self, results: _Optional[_Iterable[_Union[Result, _Mapping]]] = ...) -> None: ...

class RewriteStreamRequest(_message.Message):
    __slots__ = ("items",)
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[Item]
    def __init__(self, items: _Optional[_Iterable[_Union[Item, _Mapping]]] = ...) -> None: ...

class RewriteStreamResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Result]
    def __init__(self, results: _Optional[_Iterable[_Union[Result, _Mapping]]] = ...) -> None: ...

class VariantsRequest(_message.Message):
    __slots__ = ("item",)
    ITEM_FIELD_NUMBER: _ClassVar[int]
    item: Item
    def __init__(self, item: _Optional[_Union[Item, _Mapping]] = ...) -> None: ...

class VariantsResponse(_message.Message):
    __slots__ = ("referents", "slots", "variants", "truncated")
    REFERENTS_FIELD_NUMBER: _ClassVar[int]
    SLOTS_FIELD_NUMBER: _ClassVar[int]
    VARIANTS_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    referents: _containers.RepeatedCompositeFieldContainer[Referent]
    slots: _containers.RepeatedCompositeFieldContainer[Slot]
    variants: _containers.RepeatedCompositeFieldContainer[Variant]
    truncated: bool
    def __init__(self, referents: _Optional[_Iterable[_Union[Referent, _Mapping]]] = ..., slots: _Optional[_Iterable[_Union[Slot, _Mapping]]] = ..., variants: _Optional[_Iterable[_Union[Variant, _Mapping]]] = ..., truncated: _Optional[bool] = ...) -> None: ...

class VariantsBatchRequest(_message.Message):
    __slots__ = ("items",)
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[Item]
    def __init__(self, items: _Optional[_Iterable[_Union[Item, _Mapping]]] = ...) -> None: ...

class VariantsResult(_message.Message):
    __slots__ = ("variants", "error")
    VARIANTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    variants: VariantsResponse
    error: Error
    def __init__(self, variants: _Optional[_Union[VariantsResponse, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class VariantsBatchResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[VariantsResult]
    def __init__(self, results: _Optional[_Iterable[_Union[VariantsResult, _Mapping]]] = ...) -> None: ...

class InfoRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Language(_message.Message):
    __slots__ = ("code", "roles", "engines", "model")
    CODE_FIELD_NUMBER: _ClassVar[int]
    ROLES_FIELD_NUMBER: _ClassVar[int]
    ENGINES_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    code: str
    roles: _containers.RepeatedScalarFieldContainer[Role]
    engines: _containers.RepeatedScalarFieldContainer[str]
    model: str
    def __init__(self, code: _Optional[str] = ..., roles: _Optional[_Iterable[_Union[Role, str]]] = ..., engines: _Optional[_Iterable[str]] = ..., model: _Optional[str] = ...) -> None: ...

class InfoResponse(_message.Message):
    __slots__ = ("version", "languages", "max_text_length", "max_items", "max_variants", "backend")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    MAX_TEXT_LENGTH_FIELD_NUMBER: _ClassVar[int]
    MAX_ITEMS_FIELD_NUMBER: _ClassVar[int]
    MAX_VARIANTS_FIELD_NUMBER: _ClassVar[int]
    BACKEND_FIELD_NUMBER: _ClassVar[int]
    version: str
    languages: _containers.RepeatedCompositeFieldContainer[Language]
    max_text_length: int
    max_items: int
    max_variants: int
    backend: str
    def __init__(self, version: _Optional[str] = ..., languages: _Optional[_Iterable[_Union[Language, _Mapping]]] = ..., max_text_length: _Optional[int] = ..., max_items: _Optional[int] = ..., max_variants: _Optional[int] = ..., backend: _Optional[str] = ...) -> None: ...
