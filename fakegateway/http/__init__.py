"""One HTTP layer (`app`), and its two transports: `intercept` and `server`.

`outgoing` faces the other way: it answers the requests that a tool handler makes.
"""
