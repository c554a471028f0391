// Add this to any config to train with one process per device. -1 is a CPU process.
//   (import 'biaffine.jsonnet') + (import 'lib/distributed.libsonnet')([0, 1])
function(devices) { distributed: { cuda_devices: devices } }
