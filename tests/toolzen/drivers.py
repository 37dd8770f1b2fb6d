"""The two ways to drive a Python call, and the two kinds of function that it can be given."""

import asyncio


async def awaited(call):
    return await call


def as_coroutine(function):
    async def coroutine(argument):
        await asyncio.sleep(0)
        return function(argument)

    return coroutine


DRIVERS = {"result": lambda call: call.result(), "await": lambda call: asyncio.run(awaited(call))}
KINDS = {"function": lambda function: function, "coroutine": as_coroutine}
