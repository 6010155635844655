"""The gRPC methods, and the one place where errors become statuses."""

import asyncio
import itertools
import logging
import re
import time
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import grpc
from google.protobuf.message import DecodeError, Message

from regender.front import metrics
from regender.front.handler import QUEUE_FULL, Handler
from regender.front.tokens import Tokens
from regender.logs import whereabouts
from regender_client import InputError, OverloadedError, RegenderError, UnavailableError, wire
from regender_client.v1 import regender_pb2 as pb

Context = grpc.aio.ServicerContext[Any, Any]
Request = TypeVar("Request", bound=Message)

_log = logging.getLogger(__name__)
_REQUEST_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_MESSAGES_AHEAD = 3  # A stream's messages in work at once.
_STOPPING = "the server is stopping: send the unanswered items again"
_QUIET = ("OK", "CANCELLED", "RESOURCE_EXHAUSTED", "UNAVAILABLE")  # Too many to log one by one.


class Service:
    def __init__(self, handler: Handler, tokens: Tokens | None, max_streams: int) -> None:
        self._handler = handler
        self._tokens = tokens
        self._max_streams = max_streams
        self._readers: set[asyncio.Task[None]] = set()
        self._stopping = False
        self._ids = (
            f"{prefix}-{n}" for prefix in [uuid.uuid4().hex[:8]] for n in itertools.count()
        )
        metrics.STREAMS.set_function(lambda: len(self._readers))

    def handlers(self) -> grpc.GenericRpcHandler:
        """Requests come as bytes, so that one that cannot be parsed gets a status of our own."""
        unary, stream = grpc.unary_unary_rpc_method_handler, grpc.stream_stream_rpc_method_handler
        methods: dict[str, Any] = {
            method.name: (stream if method.client_streaming else unary)(
                self._shedding(method.name), response_serializer=_serialize
            )
            for method in pb.DESCRIPTOR.services_by_name["RegenderService"].methods
        }
        return grpc.method_handlers_generic_handler(wire.SERVICE, methods)

    def _shedding(self, name: str) -> Any:
        """Refuses a short call unread while its lane is full: refusing must cost little."""
        method = getattr(self, name)
        if name in ("RewriteStream", "Info"):
            return method
        error = OverloadedError(QUEUE_FULL)

        async def answer(data: bytes, context: Context) -> Any:
            if not self._handler.is_full_for(len(data)):
                return await method(data, context)
            metrics.REQUESTS.labels(name, error.code).inc()
            metrics.ERRORS.labels(error.reason).inc()
            context.set_code(grpc.StatusCode.RESOURCE_EXHAUSTED)
            context.set_details(QUEUE_FULL)
            context.set_trailing_metadata(((wire.REASON_KEY, error.reason),))
            return pb.RewriteResponse()  # Never sent.

        return answer

    async def Rewrite(self, data: bytes, context: Context) -> pb.RewriteResponse:
        async with self._call("Rewrite", context):
            item = wire.read_item(_parse(pb.RewriteRequest, data).item)
            (result,) = await self._handler.rewrite([item])
            if result.error:
                raise result.error
            return pb.RewriteResponse(result=wire.write_result(result))

    async def RewriteBatch(self, data: bytes, context: Context) -> pb.RewriteBatchResponse:
        async with self._call("RewriteBatch", context):
            items = _parse(pb.RewriteBatchRequest, data).items
            return pb.RewriteBatchResponse(results=await self._rewrite(items, None))

    async def Variants(self, data: bytes, context: Context) -> pb.VariantsResponse:
        async with self._call("Variants", context):
            item = wire.read_item(_parse(pb.VariantsRequest, data).item)
            (found,) = await self._handler.variants([item])
            if isinstance(found, RegenderError):
                raise found
            return wire.write_variants(found)

    async def VariantsBatch(self, data: bytes, context: Context) -> pb.VariantsBatchResponse:
        async with self._call("VariantsBatch", context):
            items = _parse(pb.VariantsBatchRequest, data).items
            self._handler.check_count(len(items))
            answers = await self._handler.variants([*map(wire.read_item, items)])
            for found in answers:
                if isinstance(found, RegenderError):
                    metrics.ERRORS.labels(found.reason).inc()
            return pb.VariantsBatchResponse(results=map(wire.write_variants_result, answers))

    async def Info(self, data: bytes, context: Context) -> pb.InfoResponse:
        async with self._call("Info", context):
            return wire.write_info(self._handler.info)

    async def RewriteStream(self, requests: AsyncIterator[bytes], context: Context) -> None:
        async with self._call("RewriteStream", context):
            if self._stopping:
                raise UnavailableError(_STOPPING)
            if len(self._readers) >= self._max_streams:
                raise OverloadedError(
                    f"the server has its limit of {self._max_streams} open streams"
                )
            answers: asyncio.Queue[asyncio.Task[pb.RewriteStreamResponse] | None] = asyncio.Queue()
            room = asyncio.Semaphore(_MESSAGES_AHEAD)

            async def read() -> None:
                async for request in requests:
                    answers.put_nowait(asyncio.create_task(self._answer_message(request, context)))
                    await room.acquire()

            reader = asyncio.create_task(read())
            reader.add_done_callback(lambda _: answers.put_nowait(None))
            self._readers.add(reader)
            try:
                while answer := await answers.get():
                    await context.write(await answer)
                    room.release()
                if reader.cancelled():
                    raise UnavailableError(_STOPPING)
                reader.result()
            finally:
                self._readers.discard(reader)
                reader.cancel()
                while not answers.empty():
                    if (left := answers.get_nowait()) and not left.cancel():
                        left.exception()

    def end_streams(self) -> None:
        """Stops reading. Each stream answers what it has read, then fails as UNAVAILABLE."""
        self._stopping = True
        for reader in self._readers:
            reader.cancel()

    async def _answer_message(self, data: bytes, stream: Context) -> pb.RewriteStreamResponse:
        with metrics.REQUEST_SECONDS.labels("RewriteStream").time():
            items = _parse(pb.RewriteStreamRequest, data).items
            return pb.RewriteStreamResponse(results=await self._rewrite(items, id(stream)))

    async def _rewrite(self, items: Sequence[pb.Item], stream: int | None) -> list[pb.Result]:
        self._handler.check_count(len(items))
        results = await self._handler.rewrite([*map(wire.read_item, items)], stream)
        for result in results:
            if result.error:
                metrics.ERRORS.labels(result.error.reason).inc()
        return [*map(wire.write_result, results)]

    @asynccontextmanager
    async def _call(self, method: str, context: Context) -> AsyncIterator[None]:
        started, code, reason = time.perf_counter(), "CANCELLED", ""
        headers = {key: str(value) for key, value in context.invocation_metadata() or ()}
        request_id = headers.get("x-request-id", "")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = next(self._ids)
        try:
            if self._tokens:
                self._tokens.check(headers.get("authorization", ""))
            yield
            code = "OK"
        except Exception as cause:
            error = (
                cause
                if isinstance(cause, RegenderError)
                else _unexpected(cause, context, request_id)
            )
            code, reason = error.code, error.reason
            metrics.ERRORS.labels(reason).inc()
            trailers = ((wire.REASON_KEY, reason), ("x-request-id", request_id))
            await context.abort(grpc.StatusCode[code], str(error), trailers)
        finally:
            seconds = time.perf_counter() - started
            metrics.REQUESTS.labels(method, code).inc()
            if code == "OK" and method != "RewriteStream":
                metrics.REQUEST_SECONDS.labels(method).observe(seconds)
            level = logging.DEBUG if code in _QUIET else logging.WARNING
            if _log.isEnabledFor(level):
                fields = {
                    "request_id": request_id,
                    "method": method,
                    "code": code,
                    "reason": reason,
                }
                _log.log(
                    level, "call ended", extra={"fields": fields | {"seconds": round(seconds, 4)}}
                )


def _parse(kind: type[Request], data: bytes) -> Request:
    try:
        return kind.FromString(data)
    except (DecodeError, UnicodeDecodeError):
        message = f"the message is not a {kind.__name__}, or has a string that is not UTF-8"
        raise InputError(message, "MALFORMED_MESSAGE") from None


def _serialize(response: Message) -> bytes:
    return response.SerializeToString()


def _unexpected(cause: Exception, context: Context, request_id: str) -> RegenderError:
    if isinstance(cause, grpc.aio.InternalError | grpc.aio.UsageError) or context.done():
        return UnavailableError("the stream was cut")
    _log.error(
        "a call failed with %s", whereabouts(cause), extra={"fields": {"request_id": request_id}}
    )
    return RegenderError(f"internal error ({type(cause).__name__})")
