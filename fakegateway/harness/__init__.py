"""What the pytest plugin loads once a test uses it: markers, and the sweeps behind them."""
