description: PluginX with a curated catalogue of three models.
pluginx:
  curated: [image-standard, chat-standard, chat-free]
