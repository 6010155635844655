"""The unary methods of both clients."""

import pytest

from regender import __version__
from regender.tagger.folder import find_models
from regender_client import DeadlineError, Edit, InputError, Item, RegenderError, UnavailableError
from sentences import FEMININE, HE, REWRITTEN, SHE, TEXTS
from serving import dead_address

BAD = [
    (Item(HE, "xx", "f"), "UNKNOWN_LANGUAGE", 'unknown language "xx"'),
    (Item(HE, speaker="f"), "UNKNOWN_LANGUAGE", "no language"),
    (Item(HE, "ar", "x"), "UNKNOWN_GENDER", "speaker"),
    (Item(HE, "ar"), "NO_TARGET", "no target"),
    (Item(HE, "ar", others="f"), "UNSUPPORTED_TARGET", "others"),
    (Item(HE, "ar", "f", flip=True), "CONFLICTING_TARGETS", "flip"),
    (Item(HE, "ar", "f", engine="magic"), "UNKNOWN_ENGINE", "magic"),
    (Item(HE, "ar", "f", markup="tex"), "UNKNOWN_MARKUP", "html"),
    (Item("ا" * 50_001, "ar", "f"), "TEXT_TOO_LONG", "50,000"),
    (Item("a" * (9 << 20), "ar", "f"), "TEXT_TOO_LONG", "bytes"),
    (Item("أنا \udc80", "ar", "f"), "INVALID_UNICODE", "offset 4"),
    (Item(b"bytes", "ar", "f"), "INVALID_INPUT", "must be a string"),
]


def test_rewrite(sdk):
    result = sdk.rewrite(Item(HE, id="a"), lang="ar-EG", speaker="f")
    assert (result.text, result.status, result.error, result.id) == (SHE, "rewritten", None, "a")
    assert result.edits == [Edit(4, 8, "سعيدة", ["speaker"])]
    (speaker,) = result.referents
    assert (speaker.id, speaker.role, speaker.gender) == ("speaker", "speaker", "m")


@pytest.mark.parametrize("text", ["", " \n", SHE])
def test_a_text_that_fits_is_unchanged(sdk, text):
    result = sdk.rewrite(text, **FEMININE)
    assert (result.text, result.status, result.edits) == (text, "unchanged", [])


def test_offsets_count_code_points(sdk):
    (edit,) = sdk.rewrite(f"{HE} 😀", **FEMININE, context="😀").edits
    assert (edit.start, edit.end) == (4, 8)
    (edit,) = sdk.rewrite(f"<p title='😀'>{HE}</p>", **FEMININE, markup="html").edits
    assert (edit.start, edit.end) == (17, 21)


def test_a_long_text_is_split_and_not_truncated(sdk):
    assert sdk.rewrite(f"{HE} " * 150, **FEMININE).text == f"{SHE} " * 150


def test_batch(sdk, rewriter):
    results = sdk.batch(TEXTS, **FEMININE)
    assert [each.text for each in results] == REWRITTEN
    assert results == rewriter.batch(TEXTS, **FEMININE)
    assert sdk.batch([], **FEMININE) == []


def test_an_items_own_targets_win(sdk):
    items = [Item(SHE, speaker="m"), Item(SHE, flip=True), Item(SHE, referents={"speaker": "m"})]
    assert [each.text for each in sdk.batch([*items, HE], **FEMININE)] == [HE, HE, HE, SHE]


def test_variants(sdk, rewriter):
    text = "أنا سعيد لأنك مستعد"
    found = sdk.variants(text, lang="ar")
    assert [(each.text, *each.genders.values()) for each in found.variants] == [
        (text, "m", "m"),
        ("أنا سعيدة لأنك مستعد", "f", "m"),
        ("أنا سعيد لأنك مستعدة", "m", "f"),
        ("أنا سعيدة لأنك مستعدة", "f", "f"),
    ]
    assert [slot.forms for slot in found.slots] == [["سعيد", "سعيدة"], ["مستعد", "مستعدة"]]
    assert found == rewriter.variants(text, lang="ar")
    assert len(sdk.variants(text, lang="ar", speaker="f").variants) == 2
    with pytest.raises(InputError, match="unknown language"):
        sdk.variants(text, lang="xx")


def test_a_batch_of_variants_fails_item_by_item(sdk, rewriter):
    items = [HE, Item(HE, "xx"), Item(b"bytes"), "ا" * 50_001, *TEXTS]
    first, *errors = (found := sdk.batch_variants(items, lang="ar"))[:4]
    assert [each.reason for each in errors] == [
        "UNKNOWN_LANGUAGE",
        "INVALID_INPUT",
        "TEXT_TOO_LONG",
    ]
    assert [first, *found[4:]] == rewriter.batch_variants([HE, *TEXTS], lang="ar")
    with pytest.raises(InputError, match="60,000 code points in all"):
        sdk.batch_variants(["ا" * 30_000] * 2, lang="ar")


def test_info(sdk):
    info = sdk.info()
    assert (info.version, info.backend) == (__version__, "embedded")
    assert (info.max_text_length, info.max_items, info.max_variants) == (50_000, 1000, 64)
    languages = {each.code: each for each in info.languages}
    assert {code: each.model for code, each in languages.items()} == {
        code: folder.hash for code, folder in find_models().items()
    }
    assert languages["ar"].roles == ["speaker", "addressee"]
    assert languages["ar"].engines[0] == "tagger"


@pytest.mark.parametrize(("item", "reason", "cause"), BAD, ids=[each[1] for each in BAD])
def test_bad_input_raises(sdk, item, reason, cause):
    with pytest.raises(InputError, match=cause) as caught:
        sdk.rewrite(item)
    assert (caught.value.reason, caught.value.retryable) == (reason, False)


@pytest.mark.parametrize("method", ["batch", "stream"])
def test_bad_items_fail_one_by_one(sdk, method):
    items = [each for bad, *_ in BAD for each in (bad, Item(HE, **FEMININE))]
    results = list(getattr(sdk, method)(items))
    assert [each.text for each in results[1::2]] == [SHE] * len(BAD)
    for result, (item, reason, _) in zip(results[::2], BAD, strict=True):
        assert (result.status, result.error.reason) == ("error", reason)
        assert isinstance(result.error, InputError)
        assert result.text == item.text


@pytest.mark.parametrize("method", ["batch", "stream"])
def test_one_string_is_not_taken_for_many(sdk, method):
    with pytest.raises(InputError, match="put it in a list"):
        list(getattr(sdk, method)(HE, **FEMININE))


@pytest.mark.parametrize(
    ("size", "count", "reason"), [(1, 1001, "TOO_MANY_ITEMS"), (6 << 20, 3, "MESSAGE_TOO_LARGE")]
)
def test_an_oversized_batch_is_refused(sdk, size, count, reason):
    with pytest.raises(InputError) as caught:
        sdk.batch(["a" * size] * count, **FEMININE)
    assert caught.value.reason == reason
    assert sdk.rewrite(HE, **FEMININE).text == SHE


def test_a_call_has_a_deadline(connect, triton, triton_front):
    with connect(triton_front.address) as sdk, triton.paused(), pytest.raises(DeadlineError):
        sdk.rewrite(HE, **FEMININE, timeout=0.2)
        assert sdk.rewrite(HE, **FEMININE).text == SHE


def test_a_missing_server_is_named(connect):
    with (
        dead_address() as address,
        connect(address) as sdk,
        pytest.raises(UnavailableError, match=address) as caught,
    ):
        sdk.info()
    assert caught.value.retryable


def test_a_closed_client_says_so(sdk):
    sdk.info()
    sdk.close()
    for call in (sdk.info, lambda: list(sdk.stream([HE], **FEMININE))):
        with pytest.raises(RegenderError, match="the client is closed"):
            call()
