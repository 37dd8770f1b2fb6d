"""One HTTP layer (`app`), and its two transports: `intercept` and `server`."""
