# A harbour on a small planet. Run to the red rope behind the crane, grab it with E, swing high, and
# jump for the moon. Any line can be dragged with the mouse, or cut with X. On deck, the blue one
# comes out of a spool, and the yellow one holds the barrel up only by its turns round a pin.
plumb: 1

# Sea level is at the origin, and the ship lies along X.
gravity:
  - {name: planet_pull, type: sphere, position: &core [0, -12, 0]}
  - {name: moon_pull, type: sphere, position: &moon [-13.9, 4.2, -3.2], strength: 6, priority: 1,
     outer: 4.1, outer_falloff: 6}

bodies:
  # The land is three spheres, each showing where it stands out of the others. Only what is on
  # layer 1 pulls the camera in.
  - name: planet
    layer: 1
    position: *core
    friction: 0.9
    shape:
      type: compound
      parts:
        - {type: sphere, radius: 11.5, <<: &sand {finish: stone, color: "#cdb98c"}}
        - {type: sphere, radius: 11.3, position: [-1.19, 0.37, 0.09], <<: *sand}
        - {type: sphere, radius: 10.5, position: [-2.28, 0.72, 0.18], finish: grass}
  - {name: sea, shape: {type: sphere, radius: 12}, position: *core, finish: water, layer: 2,
     collision_mask: none}
  - {name: moon, shape: {type: sphere, radius: 2.6}, position: *moon, layer: 1, friction: 0.9,
     finish: stone, color: "#cfcbdc"}

  - name: ship
    friction: 0.7
    finish: wood
    shape:
      type: compound
      parts:
        - {type: mesh, file: models/hull.obj, finish: planks, color: "#8a5632"}
        - {type: mesh, file: models/deck.obj, finish: planks}
        - {type: mesh, file: models/rails.obj, finish: plain, color: &trim "#1f5d73"}
        # Cabin and hatch
        - {type: box, size: [1.3, 1, 2.1], position: [-3.2, 1.5, 0], finish: planks,
           color: &cream "#efe3c8"}
        - {type: box, size: [1.55, 0.09, 2.3], position: [-3.15, 2.04, 0], finish: plain,
           color: *trim}
        - {type: cylinder, radius: 0.15, length: 2.14, position: [-3.2, 1.72, 0],
           rotation: &along_z [0.7071, 0, 0, 0.7071], <<: &brass {finish: metal, color: "#c79a45"}}
        - {type: cylinder, radius: 0.11, length: 2.15, position: [-3.2, 1.72, 0],
           rotation: *along_z, <<: &iron {finish: metal, color: "#3d434d"}}
        - {type: box, size: [1, 0.2, 1], position: [1.9, 1.1, 0], finish: crate, color: "#b98a55"}
        # Mast, top, yard, gaff and bowsprit
        - {type: cylinder, radius: 0.12, length: 6.4, position: [0.5, 4.2, 0]}
        - {type: cylinder, radius: 0.42, length: 0.08, position: [0.5, 5.55, 0]}
        - {type: sphere, radius: 0.15, position: [0.5, 7.45, 0], <<: *brass}
        - {type: capsule, radius: 0.06, length: 3.8, position: [0.74, 5.2, 0],
           rotation: [0.68, -0.195, 0.195, 0.68]}
        - {type: mesh, file: models/square_sail.obj, scale: [3, 2.5, 3.5],
           position: [0.74, 5.16, 0], rotation: {axis: [0, 1, 0], degrees: -32}, finish: cloth}
        - {type: capsule, radius: 0.055, length: 2.6, position: [-0.8, 4, -0.1],
           rotation: [-0.051, 0, 0.64, 0.767]}
        - {type: capsule, radius: 0.07, length: 2.4, position: [5.2, 2.05, 0],
           rotation: {axis: [0, 0, 1], degrees: -74}}
        - {type: mesh, file: models/three_cornered_sail.obj, scale: [-2.6, 2.6, 2.6],
           position: [3, 2.6, 0], finish: cloth, color: "#d9604c"}
  - name: barrel
    mass: 30
    position: [-1.869, 2.693, -0.185]
    rotation: [-0.0063, 0, 0.0594, 0.9982]
    drag: 0.5
    shape:
      type: compound
      parts:
        - {type: cylinder, radius: 0.25, length: 0.6, finish: planks}
        - &hoop {type: cylinder, radius: 0.262, length: 0.06, position: [0, 0.18, 0], <<: *iron}
        - {<<: *hoop, position: [0, -0.18, 0]}
  - {name: gangway, shape: {type: box, size: [0.8, 0.06, 1.5]}, position: [1.3, 0.86, 2.2],
     rotation: {axis: [1, 0, 0], degrees: 42}, finish: planks, stairs: true}

  - name: block_on_gaff
    position: [-1.9, 3.9, -0.2]
    friction: 0
    shape:
      type: compound
      parts:
        - {type: cylinder, radius: 0.09, length: 0.1, rotation: *along_z, <<: *iron}
        - &shell {type: cylinder, radius: 0.2, length: 0.04, position: [0, 0, 0.07],
                  rotation: *along_z, finish: wood}
        - {<<: *shell, position: [0, 0, -0.07]}
  - name: bitt
    position: [-1.3, 1.55, 0.75]
    friction: 0.9
    shape:
      type: compound
      parts:
        - {type: box, size: [0.2, 0.75, 0.12], position: [0, -0.18, -0.17], finish: wood}
        - {type: cylinder, radius: 0.05, length: 0.36, rotation: *along_z, <<: *brass}
        - {type: cylinder, radius: 0.12, length: 0.04, position: [0, 0, 0.19], rotation: *along_z,
           <<: *brass}
  - name: reel
    position: [1.2, 1.5, 1.35]
    shape: {type: cylinder, radius: 0.16, length: 0.2, rotation: *along_z, finish: metal,
            color: "#2f7fb5"}

  - name: jetty
    position: [0.88, 0.188, 3.152]
    rotation: [0.1261, 0.0044, -0.0346, 0.9914]
    finish: wood
    shape: &span
      type: compound
      parts:
        - {type: box, size: [2.74, 0.1, 1.5], finish: planks, color: "#b39b7d"}
        - {<<: &pile {type: cylinder, radius: 0.11, length: 1.7}, position: [-1.05, -0.4, -0.62]}
        - {<<: *pile, position: [1.05, -0.4, -0.62]}
        - {<<: *pile, position: [-1.05, -0.7, 0.72]}
        - {<<: *pile, position: [1.05, -0.7, 0.72]}
  - {shape: *span, finish: wood, position: [-1.844, 0.087, 3.126],
     rotation: [0.1259, -0.0092, 0.0727, 0.9893]}
  - {shape: *span, finish: wood, position: [-4.481, -0.578, 2.954],
     rotation: [0.1241, -0.0228, 0.1791, 0.9757]}

  - name: crane
    position: [-6.675, -2.12, 2.833]
    rotation: [0.1527, -0.1057, 0.2713, 0.9444]
    friction: 0
    finish: wood
    shape:
      type: compound
      parts:
        - {type: cylinder, radius: 0.85, length: 1, finish: stone}
        - {type: box, size: [0.3, 4.6, 0.3], position: [0, 2.7, 0]}
        - {type: box, size: [4.7, 0.22, 0.22], position: [1.5, 4.62, 0]}
        - {type: box, size: [0.7, 0.7, 0.6], position: [-0.85, 4.5, 0], finish: stone}
        - &strut {type: box, size: [0.14, 2.6, 0.08], rotation: [0, 0, -0.3827, 0.9239],
                  position: [0.9, 3.7, 0.16]}
        - {<<: *strut, position: [0.9, 3.7, -0.16]}
        # The winch, and the sheave between its cheeks
        - {type: cylinder, radius: 0.2, length: 0.5, position: [0.36, 1.1, 0], rotation: *along_z,
           <<: &red {finish: metal, color: "#c8402f"}}
        - {type: cylinder, radius: 0.16, length: 0.1, position: [2.9, 4.25, 0], rotation: *along_z,
           <<: *iron}
        - {<<: &cheek {type: cylinder, radius: 0.26, length: 0.04, rotation: *along_z, <<: *red},
           position: [2.9, 4.25, 0.07]}
        - {<<: *cheek, position: [2.9, 4.25, -0.07]}
  - name: block
    mass: 8
    position: [-5.674, 1.491, 4.3]
    rotation: [0.1623, -0.0902, 0.1775, 0.9664]
    friction: 0
    drag: 0.3
    shape:
      type: compound
      parts:
        - {type: cylinder, radius: 0.16, length: 0.1, rotation: *along_z, <<: *iron}
        - {<<: *cheek, position: [0, 0, 0.07]}
        - {<<: *cheek, position: [0, 0, -0.07]}
        - {type: capsule, radius: 0.06, length: 0.12, position: [0, -0.34, 0], <<: *iron}

  - <<: &crate {mass: 15, shape: {type: box, size: [0.8, 0.8, 0.8]}, color: "#d9a25f"}
    name: cargo
    drag: 0.3
    position: [-5.19, 0.341, 3.933]
    rotation: [0.1623, -0.0902, 0.1775, 0.9664]
  - {<<: *crate, position: [-8.252, -3.57, 5.065], rotation: [0.2395, -0.0597, 0.3381, 0.9082]}
  - {<<: *crate, position: [-9.042, -4.074, 4.8], rotation: [0.2616, -0.1325, 0.3542, 0.888]}
  - {<<: *crate, position: [-9.187, -3.294, 5.252], rotation: [0.2126, -0.0018, 0.3703, 0.9042]}
  - {<<: *crate, position: [0.214, 0.605, 3.57], rotation: [0.1291, 0.108, -0.0212, 0.9855]}
  - {<<: *crate, position: [-10.026, -4.315, 3.422], rotation: [0.0357, 0.2206, 0.4529, 0.8631]}

  - name: swing_frame
    position: [-11.347, -6, 0.631]
    rotation: [-0.1207, 0.246, 0.502, 0.8203]
    finish: wood
    shape:
      type: compound
      parts:
        - &leg {type: cylinder, radius: 0.12, length: 8, position: [0.9, 3.2, -2],
                rotation: {axis: [0, 0, 1], degrees: 15}}
        - {<<: *leg, position: [0.9, 3.2, 2]}
        - &other_leg {<<: *leg, position: [-0.9, 3.2, -2],
                      rotation: {axis: [0, 0, 1], degrees: -15}}
        - {<<: *other_leg, position: [-0.9, 3.2, 2]}
        - {type: box, size: [0.22, 0.22, 4.6], position: [0, 6.7, 0]}

  - name: lighthouse
    position: [8.067, -2.439, 1.005]
    rotation: [0.0492, 0.0179, -0.3416, 0.9384]
    finish: plain
    shape:
      type: compound
      parts:
        - {type: sphere, radius: 5, position: [0, -5, 0], <<: *sand}
        - {type: cylinder, radius: 0.95, length: 0.9, finish: stone}
        - {type: cylinder, radius: 0.7, length: 0.9, position: [0, 0.9, 0], color: *cream}
        - {type: cylinder, radius: 0.64, length: 0.9, position: [0, 1.8, 0], color: "#d9604c"}
        - {type: cylinder, radius: 0.58, length: 0.9, position: [0, 2.7, 0], color: *cream}
        - {type: cylinder, radius: 0.8, length: 0.12, position: [0, 3.2, 0], <<: *iron}
        - {type: cylinder, radius: 0.38, length: 0.6, position: [0, 3.55, 0], color: "#ffe680"}
        - type: hull
          color: "#d9604c"
          points: [[0.62, 3.85, 0], [0.31, 3.85, 0.54], [-0.31, 3.85, 0.54], [-0.62, 3.85, 0],
                   [-0.31, 3.85, -0.54], [0.31, 3.85, -0.54], [0, 4.5, 0]]

  - position: [-12.212, -8.375, -1.614]
    rotation: [-0.1682, 0.1222, 0.5749, 0.7913]
    shape: &pine
      type: compound
      finish: grass
      color: "#2f7a4d"
      parts:
        - {type: cylinder, radius: 0.13, length: 1.2, position: [0, 0.4, 0], finish: wood,
           color: &bark "#7a5234"}
        - &boughs
          type: hull
          position: [0, 0.7, 0]
          points: [[1, 0, 0], [0.5, 0, 0.87], [-0.5, 0, 0.87], [-1, 0, 0], [-0.5, 0, -0.87],
                   [0.5, 0, -0.87], [0, 1.6, 0]]
        - {<<: *boughs, scale: 0.8, position: [0, 1.45, 0]}
        - {<<: *boughs, scale: 0.6, position: [0, 2.15, 0]}
  - position: [-10.721, -6.58, -3.938]
    rotation: [-0.2703, 0.1498, 0.4611, 0.8318]
    shape: &oak
      type: compound
      finish: grass
      color: "#5d9e3f"
      parts:
        - {type: cylinder, radius: 0.15, length: 1.8, position: [0, 0.7, 0], finish: wood,
           color: *bark}
        - {type: sphere, radius: 0.85, position: [0, 2.1, 0]}
        - {type: sphere, radius: 0.6, position: [0.65, 1.7, 0.2]}
        - {type: sphere, radius: 0.55, position: [-0.5, 1.65, 0.45]}
        - {type: sphere, radius: 0.55, position: [-0.2, 1.8, -0.65]}
  - {shape: *pine, position: [-12.776, -11.561, -0.077], rotation: [-0.0627, 0.0605, 0.692, 0.7166]}
  - {shape: *oak, position: [-12.308, -14.391, -0.083], rotation: [-0.4334, 0.3538, 0.6383, 0.5287]}
  - {shape: *pine, position: [-11.728, -8.181, 3.561], rotation: [-0.3711, 0.665, 0.4622, 0.4545]}
  - {shape: *oak, position: [-9.934, -7.222, 6.116], rotation: [-0.4826, 0.83, 0.2786, -0.0235]}
  - {shape: *pine, position: [-12.112, -14.93, 0.731],
     rotation: [-0.4453, 0.3192, -0.6474, -0.5298]}
  - {shape: *pine, position: [-11.353, -15.803, -2.565],
     rotation: [-0.232, 0.2881, -0.7755, -0.5116]}
  - {shape: *oak, position: [-11.339, -16.537, -0.638],
     rotation: [0.3797, -0.2288, -0.7357, -0.512]}
  - {shape: *oak, position: [-12.636, -10.033, -1.046],
     rotation: [0.6436, -0.7394, -0.0956, -0.1732]}
  - {shape: *pine, position: [-12.55, -10.586, 2.262],
     rotation: [0.6075, -0.7224, -0.2755, -0.1824]}
  - {shape: *oak, position: [-12.756, -12, 0], rotation: [0.6601, -0.6601, 0.2534, 0.2534]}
  - <<: &rock
      finish: stone
      shape:
        type: hull
        points: [[-0.8, -0.5, -0.5], [0.7, -0.5, -0.7], [0.9, -0.5, 0.5], [-0.5, -0.5, 0.8],
                 [-0.55, 0.35, -0.2], [0.2, 0.6, -0.3], [0.55, 0.3, 0.3], [-0.2, 0.45, 0.4]]
    position: [4.799, -2.664, 5.39]
    rotation: [0.2532, 0.0538, -0.2008, 0.9448]
  - {<<: *rock, position: [5.334, -2.59, 4.589], rotation: [0.2187, 0.0525, -0.2275, 0.9474]}
  - {<<: *rock, position: [9.259, -4.981, 1.75], rotation: [0.2832, 0.4254, -0.348, 0.7859]}
  - {<<: *rock, position: [-1.228, -4.181, 8.684], rotation: [0.2245, 0.6852, 0.3419, 0.6027]}
  - {<<: *rock, position: [-6.075, -4.431, 7.309], rotation: [-0.1381, 0.84, 0.4116, 0.3254]}
  - {<<: *rock, position: [11.041, -8.921, 2.583], rotation: [0.4821, 0.724, 0.3695, -0.3269]}
  - {<<: *rock, position: [5.875, -22.176, 0], rotation: [0.7912, 0.212, 0.554, -0.1485]}
  - {<<: *rock, position: [10.176, -17.088, 2.937], rotation: [0.5303, 0.4356, 0.6597, -0.3062]}
  - {<<: *rock, position: [4.019, -3.542, -7.097], rotation: [0.3498, 0.1398, 0.1332, -0.9167]}

ropes:
  - name: forestay
    <<: &stay
      <<: &line {radius: 0.025, collision_mask: [0, 1], drag: 0.6, color: "#e6d2a6",
                 tube: {twist: 5}}
      end: fixed
    path: [[0.63, 7.2, 0], [6.3, 2.45, 0]]
  - {<<: *stay, name: backstay, path: [[0.37, 7.2, 0], [-3.8, 2.12, 0]], length: 6.62}
  - {<<: *stay, path: [[0.42, 5.45, 0.1], [-1.71, 1.46, 1.56]]}
  - {<<: *stay, path: [[0.42, 5.45, 0.1], [-1.2, 1.44, 1.59]]}
  - {<<: *stay, path: [[0.42, 5.45, 0.1], [-0.7, 1.44, 1.6]]}
  - {<<: *stay, path: [[0.42, 5.45, -0.1], [-1.71, 1.46, -1.56]]}
  - {<<: *stay, path: [[0.42, 5.45, -0.1], [-1.2, 1.44, -1.59]]}
  - {<<: *stay, path: [[0.42, 5.45, -0.1], [-0.7, 1.44, -1.6]]}
  - {name: starboard_sheet, path: [[-0.14, 2.63, 1.76], [-2.3, 1.5, 1.5]], <<: *stay, radius: 0.018}
  - {name: port_sheet, path: [[1.94, 2.63, -1.56], [0.61, 1.47, -1.55]], <<: *stay, radius: 0.018}
  - {name: jib_sheet, path: [[2.98, 2.58, 0], [2.23, 1.62, 1.2]], <<: *stay, radius: 0.018}
  - {name: bow_line, path: [[3.31, 1.72, 0.89], [1.95, 0.58, 2.53]], <<: *stay, radius: 0.035,
     length: 2.7}
  - {name: stern_line, path: [[-3.7, 1.63, 1.37], [-2.93, 0.4, 2.48]], <<: *stay, radius: 0.035,
     length: 2.0}
  - name: coil
    <<: *line
    path: [[3.62, 1.03, 0], [3.4, 1.03, 0.35], [3, 1.03, 0.34], [2.82, 1.03, 0],
           [3.02, 1.03, -0.32], [3.38, 1.03, -0.31], [3.54, 1.03, 0], [3.36, 1.03, 0.28],
           [3.04, 1.03, 0.27], [2.9, 1.03, 0], [3.06, 1.03, -0.25], [3.34, 1.03, -0.24],
           [3.46, 1.03, 0], [3.32, 1.03, 0.21], [3.08, 1.03, 0.2], [2.98, 1.03, 0],
           [3.1, 1.03, -0.18], [3.3, 1.03, -0.17], [3.38, 1.03, 0], [3.28, 1.03, 0.14],
           [3.12, 1.03, 0.13], [3.06, 1.03, 0], [3.14, 1.03, -0.11], [3.26, 1.03, -0.1],
           [3.3, 1.03, 0]]
    curve: spline
    start: free
  - name: halyard
    <<: *line
    path: [[-1.1, 1.03, 1.1], [-1.371, 1.06, 0.846], [-1.371, 1.55, 0.846], [-1.35, 1.5, 0.84],
           [-1.3, 1.479, 0.834], [-1.25, 1.5, 0.828], [-1.229, 1.55, 0.822], [-1.25, 1.6, 0.816],
           [-1.3, 1.621, 0.81], [-1.35, 1.6, 0.804], [-1.371, 1.55, 0.798], [-1.35, 1.5, 0.792],
           [-1.3, 1.479, 0.786], [-1.25, 1.5, 0.78], [-1.229, 1.55, 0.774], [-1.25, 1.6, 0.768],
           [-1.3, 1.621, 0.762], [-1.35, 1.6, 0.756], [-1.371, 1.55, 0.75], [-1.35, 1.5, 0.744],
           [-1.3, 1.479, 0.738], [-1.25, 1.5, 0.732], [-1.229, 1.55, 0.726], [-1.25, 1.6, 0.72],
           [-1.3, 1.621, 0.714], [-1.35, 1.6, 0.708], [-1.371, 1.55, 0.702], [-1.35, 1.5, 0.696],
           [-1.3, 1.479, 0.69], [-1.25, 1.5, 0.684], [-1.229, 1.55, 0.678], [-1.792, 3.929, -0.2],
           [-1.841, 3.995, -0.2], [-1.922, 4.01, -0.2], [-1.991, 3.965, -0.2],
           [-2.011, 3.884, -0.2], [-1.904, 2.991, -0.189]]
    start: free
    end: barrel
    radius: 0.02
    friction: 0.7
    color: "#ffc94a"
  - {<<: *line, name: sheet, path: [[1.2, 1.36, 1.3], [1.1, 1.05, 1], [0.9, 1.03, 0.6]],
     radius: 0.02, spool: {stored: 6, force: 20, speed: 6, retract_speed: 1.5}, color: "#58c4e8"}
  - name: fall
    <<: *line
    path: [[-6.873, -1.057, 3.203], [-6.768, 2.718, 4.618], [-6.72, 2.824, 4.664],
           [-6.611, 2.875, 4.696], [-6.489, 2.849, 4.702], [-6.407, 2.758, 4.678],
           [-5.848, 1.432, 4.256], [-5.748, 1.331, 4.231], [-5.604, 1.324, 4.246],
           [-5.502, 1.415, 4.293], [-5.5, 1.55, 4.344], [-6.2, 3.211, 4.873]]
    start: crane
    end: crane
    friction: 0
    spool: {stored: 0}
  - {<<: *line, name: sling, path: [[-5.503, 1.084, 4.17], [-5.339, 0.695, 4.046]], start: block,
     end: cargo}
  - {<<: *line, name: swing, path: [[-17.16, -2.93, 0.95], [-19.19, -7.53, 4.04]], radius: 0.04,
     color: "#f0604d"}

characters:
  - name: player
    position: [-1.56, 0.8, 3.52]
    input: view
    <<: &figure {radius: 0.35, height: 1.3, max_speed: 6, acceleration: 30, air_acceleration: 8,
    max_ground_angle: 45, climb_speed: 2}
  # The sailor shows the way to the moon, once.
  - {<<: *figure, name: sailor, position: [-19.01, -7.14, 3.78], forward: [0.34, 0.78, -0.52],
     color: "#3f9be0"}

cameras:
  - {name: view, follow: player, distance: 14, pitch: 24, field_of_view: 50, obstruction_mask: [1]}

repeat: 12
timeline:
  - {at: 0, character: sailor, grab: swing, reach: 0.5}
  - {at: 1, rope: fall, reel: 0.4}
  - {at: 2.2, character: sailor, release: true}
  - {at: 5, rope: fall, reel: 0}
  - {at: 7, rope: fall, reel: -0.4}
  - {at: 11, rope: fall, reel: 0}
