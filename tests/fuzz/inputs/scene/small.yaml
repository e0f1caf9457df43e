bodies: [&b {name: b, mass: 1, shape: {type: box, size: [1, 1, 1]}}, {<<: *b, name: c}]
hands: [{name: h}]
ropes: [{name: r, path: [[0, 2, 0], [0, 0.5, 0]], nodes: 6, end: b, spool: {stored: 1, force: 2}}]
timeline: [{at: 0, rope: r, grab: h, cut: 1, reel: 1}, {at: 0.02, body: b, remove: true}]
