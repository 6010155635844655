"""Converts between the SDK's types and the protobuf messages, for the SDK and the server."""

from typing import Any

from regender_client.errors import InputError, RegenderError, UnavailableError
from regender_client.types import (
    Edit,
    Info,
    Item,
    LanguageInfo,
    Referent,
    Result,
    Slot,
    Variant,
    Variants,
)
from regender_client.v1 import regender_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["RegenderService"].full_name
# The reasons for an item's failure that are not its own fault.
_ITEM_ERRORS = dict.fromkeys(("INTERNAL", "MODEL_MISSING", "RUNAWAY_GENERATION"), RegenderError)
_ITEM_ERRORS |= dict.fromkeys(
    ("UNAVAILABLE", "WRONG_MODEL", "LANGUAGETOOL_UNAVAILABLE"), UnavailableError
)
REASON_KEY = "regender-reason"
MAX_MESSAGE_BYTES = 16 << 20


def _both_ways(names: dict[Any, int]) -> tuple[dict[Any, Any], dict[int, Any]]:
    return names, {number: name for name, number in names.items()}


_GENDER, _GENDER_NAME = _both_ways({None: 0, "m": pb.GENDER_MASCULINE, "f": pb.GENDER_FEMININE})
_ROLE, _ROLE_NAME = _both_ways({name[5:].lower(): number for name, number in pb.Role.items()})
_STATUS, _STATUS_NAME = _both_ways({name[7:].lower(): number for name, number in pb.Status.items()})


def write_item(item: Item) -> pb.Item:
    item.check_types()
    message = pb.Item(
        id=item.id,
        text=item.text,
        lang=item.lang,
        speaker=_GENDER[item.speaker],
        addressee=_GENDER[item.addressee],
        others=_GENDER[item.others],
        referents={key: _GENDER[g] for key, g in item.referents.items()}
        if item.referents
        else None,
        flip=item.flip,
        source=item.source,
        context=item.context,
        markup=item.markup,
        engine=item.engine,
    )
    if message.ByteSize() > MAX_MESSAGE_BYTES // 2:
        raise InputError(
            f"the item is past the limit of {MAX_MESSAGE_BYTES // 2} bytes", "TEXT_TOO_LONG"
        )
    return message


def read_item(message: pb.Item) -> Item:
    """An unknown gender stays a number, which `Item.check_types` refuses."""
    gender = _GENDER_NAME.get
    named = message.referents
    return Item(
        message.text,
        message.lang,
        gender(message.speaker, message.speaker),
        gender(message.addressee, message.addressee),
        gender(message.others, message.others),
        {key: gender(named[key], named[key]) for key in sorted(named)} if named else None,
        message.flip,
        message.source,
        message.context,
        message.markup,
        message.engine,
        message.id,
    )


def _write_referent(each: Referent) -> pb.Referent:
    return pb.Referent(
        id=each.id,
        role=_ROLE[each.role],
        gender=_GENDER[each.gender],
        word=each.word,
        confidence=each.confidence,
        fixed_by=each.fixed_by,
        withheld=each.withheld,
    )


def _read_referent(each: pb.Referent) -> Referent:
    role, gender = _ROLE_NAME[each.role], _GENDER_NAME[each.gender]
    confidence = round(each.confidence, 3)
    return Referent(each.id, role, gender, each.word, confidence, each.fixed_by, each.withheld)


def _write_error(error: RegenderError) -> pb.Error:
    return pb.Error(reason=error.reason, message=str(error))


def _read_error(message: pb.Error) -> RegenderError:
    return _ITEM_ERRORS.get(message.reason, InputError)(message.message, message.reason)


def write_result(result: Result) -> pb.Result:
    error = result.error
    return pb.Result(
        id=result.id,
        text=result.text,
        status=_STATUS[result.status],
        edits=[
            pb.Edit(start=e.start, end=e.end, text=e.text, referents=e.referents)
            for e in result.edits
        ],
        referents=map(_write_referent, result.referents),
        error=_write_error(error) if error else None,
    )


def read_result(message: pb.Result) -> Result:
    error = _read_error(message.error) if message.status == pb.STATUS_ERROR else None
    return Result(
        message.text,
        _STATUS_NAME[message.status],
        [Edit(each.start, each.end, each.text, each.referents[:]) for each in message.edits],
        [_read_referent(each) for each in message.referents],
        error,
        message.id or None,
    )


def write_variants(found: Variants) -> pb.VariantsResponse:
    return pb.VariantsResponse(
        referents=map(_write_referent, found.referents),
        slots=[
            pb.Slot(
                start=s.start,
                end=s.end,
                referents=s.referents,
                forms=s.forms,
                confidence=s.confidence,
            )
            for s in found.slots
        ],
        variants=[
            pb.Variant(text=each.text, genders={who: _GENDER[g] for who, g in each.genders.items()})
            for each in found.variants
        ],
        truncated=found.truncated,
    )


def read_variants(message: pb.VariantsResponse) -> Variants:
    ids = [each.id for each in message.referents]
    return Variants(
        [_read_referent(each) for each in message.referents],
        [
            Slot(s.start, s.end, s.referents[:], s.forms[:], round(s.confidence, 3))
            for s in message.slots
        ],
        [
            Variant(v.text, {who: _GENDER_NAME[v.genders[who]] for who in ids if who in v.genders})
            for v in message.variants
        ],
        message.truncated,
    )


def write_variants_result(found: Variants | RegenderError) -> pb.VariantsResult:
    if isinstance(found, RegenderError):
        return pb.VariantsResult(error=_write_error(found))
    return pb.VariantsResult(variants=write_variants(found))


def read_variants_result(message: pb.VariantsResult) -> Variants | RegenderError:
    failed = message.HasField("error")
    return _read_error(message.error) if failed else read_variants(message.variants)


def write_info(info: Info) -> pb.InfoResponse:
    return pb.InfoResponse(
        version=info.version,
        languages=[
            pb.Language(
                code=x.code, roles=[_ROLE[r] for r in x.roles], engines=x.engines, model=x.model
            )
            for x in info.languages
        ],
        max_text_length=info.max_text_length,
        max_items=info.max_items,
        max_variants=info.max_variants,
        backend=info.backend,
    )


def read_info(message: pb.InfoResponse) -> Info:
    languages = [
        LanguageInfo(each.code, [_ROLE_NAME[r] for r in each.roles], each.engines[:], each.model)
        for each in message.languages
    ]
    limits = (message.max_text_length, message.max_items, message.max_variants)
    return Info(message.version, languages, *limits, message.backend)
