# A life buoy thrown on a line. The line follows it out of the coil, and then a reel hauls it back.
# Press R to throw it again.
plumb: 1
view: {eye: [-4.6, 3.4, 3.4], target: [1.8, 0.9, -0.2]}

bodies:
  # The library has no buoyancy, so what floats slides on the water.
  - {name: sea, shape: {type: box, size: [400, 4, 400]}, position: [0, -2, 0], finish: water,
     friction: 0.02}
  - name: jetty
    finish: wood
    shape:
      type: compound
      parts:
        - {type: box, size: [12, 0.1, 2], position: [-6, 0.95, 0], finish: planks, color: "#b39b7d"}
        - &pile {type: cylinder, radius: 0.12, length: 3, position: [-0.2, -0.2, -1.05]}
        - {<<: *pile, position: [-0.2, -0.2, 1.05]}
        - {<<: *pile, position: [-3.2, -0.2, -1.05]}
        - {<<: *pile, position: [-3.2, -0.2, 1.05]}
        # The reel on its post
        - {type: box, size: [0.12, 0.8, 0.12], position: [-1.7, 1.4, -0.75]}
        - {type: cylinder, radius: 0.16, length: 0.24, position: [-1.7, 1.6, -0.57],
           rotation: &along_z [0.7071, 0, 0, 0.7071], finish: metal, color: "#e8502f"}
  - name: buoy
    mass: 2.5
    position: [0.1, 1.7, 0.1]
    velocity: [7.5, 5, -0.6]
    spin: [20, 0, 10]
    finish: plain
    shape:
      type: compound
      parts:
        - &white
          type: compound
          color: "#f4f1ea"
          parts:
            - {type: capsule, radius: 0.075, length: 0.16, position: [0.3, 0, 0],
               rotation: *along_z}
        - &red {<<: *white, color: "#ff5a2b", rotation: {axis: [0, 1, 0], degrees: 30}}
        - {<<: *red, rotation: {axis: [0, 1, 0], degrees: 60}}
        - {<<: *white, rotation: {axis: [0, 1, 0], degrees: 90}}
        - {<<: *red, rotation: {axis: [0, 1, 0], degrees: 120}}
        - {<<: *red, rotation: {axis: [0, 1, 0], degrees: 150}}
        - {<<: *white, rotation: {axis: [0, 1, 0], degrees: 180}}
        - {<<: *red, rotation: {axis: [0, 1, 0], degrees: 210}}
        - {<<: *red, rotation: {axis: [0, 1, 0], degrees: 240}}
        - {<<: *white, rotation: {axis: [0, 1, 0], degrees: 270}}
        - {<<: *red, rotation: {axis: [0, 1, 0], degrees: 300}}
        - {<<: *red, rotation: {axis: [0, 1, 0], degrees: 330}}

ropes:
  - name: line
    path: [[-1.6, 1.5, -0.55], [-1.5, 1.02, -0.4], [-1.2, 1.02, -0.22], [-0.7, 1.02, -0.43],
           [-0.28, 1.02, -0.12], [-0.33, 1.02, 0.39], [-0.79, 1.02, 0.59], [-1.18, 1.02, 0.3],
           [-1.13, 1.02, -0.17], [-0.71, 1.02, -0.35], [-0.36, 1.02, -0.08], [-0.41, 1.02, 0.34],
           [-0.79, 1.02, 0.51], [-1.11, 1.02, 0.27], [-1.06, 1.02, -0.12], [-0.72, 1.02, -0.26],
           [-0.43, 1.02, -0.05], [-0.48, 1.02, 0.29], [-0.78, 1.02, 0.42], [-1.03, 1.02, 0.23],
           [-0.99, 1.02, -0.07], [-0.73, 1.02, -0.18], [-0.51, 1.02, -0.01], [-0.55, 1.02, 0.24],
           [-0.77, 1.02, 0.33], [-0.95, 1.02, 0.19], [-0.92, 1.02, -0.02], [-0.73, 1.02, -0.09],
           [-0.59, 1.02, 0.03], [-0.62, 1.02, 0.19], [-0.76, 1.02, 0.25], [-0.87, 1.02, 0.16],
           [-0.85, 1.02, 0.03], [-0.6, 1.25, 0.1], [-0.3, 1.7, 0.1]]
    curve: spline
    end: buoy
    radius: 0.014
    density: 0.03
    drag: 0.8
    spool: {stored: 0}
    color: "#ffc94a"
    tube: {twist: 9}

timeline:
  - {at: 1.2, body: buoy, drag: 4}
  - {at: 5, rope: line, reel: 1.2}
  - {at: 12.5, rope: line, reel: 0}
