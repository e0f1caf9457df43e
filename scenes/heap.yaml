# Ropes dropped over a heap of every kind of shape. None sinks in or slips through. Press V to see
# them fall asleep, and R to drop them again.
plumb: 1
view: {eye: [2, 4, 7.2], target: [0.1, 0.7, 0.3]}

bodies:
  - {name: floor, shape: {type: box, size: [200, 1, 200]}, position: [0, -0.5, 0], color: "#8d99a8"}
  - {name: ball, shape: {type: sphere, radius: 0.8}, position: [-1.5, 0.8, 0.2], color: "#7fb685"}
  - {name: block, shape: {type: box, size: [1.3, 1.3, 1.3]}, position: [0.1, 0.65, -0.6],
     rotation: {axis: [0, 1, 0], degrees: 25}, color: "#d8c3a0"}
  - {name: drum, shape: {type: cylinder, radius: 0.5, length: 1.6}, position: [0.1, 0.5, 1.2],
     rotation: {axis: [0, 0, 1], degrees: 90}, color: "#7f9fd1"}
  - {name: beam, shape: {type: capsule, radius: 0.14, length: 2.8}, position: [1.2, 1.35, 0.05],
     rotation: [0.365, 0, -0.666, 0.651], color: "#c9a172"}
  - name: rock
    position: [1.9, 0, 0.7]
    color: "#b592b8"
    shape:
      type: hull
      points: [[-0.8, 0, -0.5], [0.6, 0, -0.7], [0.8, 0, 0.5], [-0.4, 0, 0.8], [-0.4, 0.8, -0.2],
               [0.4, 1, -0.2], [0.2, 0.7, 0.4]]
  - name: tent # two sheets with no thickness
    position: [-3.3, 0, 0]
    color: "#d99a86"
    shape:
      type: mesh
      vertices: [[-0.7, 0, 0.8], [0.7, 0, 0.8], [0.7, 1.1, 0], [-0.7, 1.1, 0], [-0.7, 0, -0.8],
                 [0.7, 0, -0.8]]
      triangles: [[0, 1, 2], [0, 2, 3], [3, 2, 5], [3, 5, 4]]
  - {name: crate, mass: 15, shape: {type: box, size: [0.7, 0.7, 0.7]}, position: [3.3, 0.35, -0.2]}

ropes:
  - {path: [[-3.7, 2.2, -3], [-2.9, 2.2, 3.6]], start: free, radius: 0.03, friction: 0.9,
     bend: 0.002}
  - {path: [[-1.3, 2.6, -3], [-1.7, 2.6, 3.6]], start: free, radius: 0.03, friction: 0.9,
     bend: 0.002}
  - {path: [[-0.6, 3.2, -3], [0.4, 3.2, 3.6]], start: free, radius: 0.03, friction: 0.9,
     bend: 0.002}
  - {path: [[1.1, 2.4, -3], [0.1, 2.4, 3.6]], start: free, radius: 0.03, friction: 0.9, bend: 0.002}
  - {path: [[1.6, 3.6, -3], [2.2, 3.6, 3.6]], start: free, radius: 0.03, friction: 0.9, bend: 0.002}
  - {path: [[3.6, 2.8, -3], [3, 2.8, 3.6]], start: free, radius: 0.03, friction: 0.9, bend: 0.002}
