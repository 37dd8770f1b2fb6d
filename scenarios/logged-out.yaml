description: A user who is logged out of both platforms.
toolzen: {logged_in: false}
pluginx: {logged_in: false}
