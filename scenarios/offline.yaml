description: PluginX with the network down, so errors have no code and status 0.
pluginx: {connection: offline}
