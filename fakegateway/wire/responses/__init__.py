"""OpenAI's Responses."""

from fakegateway.wire.format import WireFormat
from fakegateway.wire.responses.reading import caveats, read_request
from fakegateway.wire.responses.streaming import EventWriter
from fakegateway.wire.responses.writing import response_text

RESPONSES = WireFormat(read_request, response_text, EventWriter, caveats)
