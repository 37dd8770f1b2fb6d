description: A PluginX subscriber, who may use every model.
pluginx: {paid_plan: true}
