"""Runs JavaScript plugins. `client/` runs in the page; `node/` makes pages in Node."""
