"""The scripted model: picks a turn, applies its fault, and plays it in OpenAI's shapes."""
