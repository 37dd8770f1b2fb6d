description: PluginX with no message channel, so methods throw a plain Error.
pluginx: {connection: no-channel}
