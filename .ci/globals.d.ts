// What PluginX gives a script.
declare const LFModel: any;
