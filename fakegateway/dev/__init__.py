"""A plugin in a real browser, and the panel that shows and steers its gateway."""
