// Usage: node validate_glb.js PLUMB VALIDATOR_FOLDER SCENE...
// Exports each scene as a GLB, and has Khronos's validator read it. Exits with 77, which CTest
// takes for a skip, where the validator is not installed.
'use strict';
const { execFileSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const [plumb, validatorFolder, ...scenes] = process.argv.slice(2);
if (!fs.existsSync(validatorFolder)) {
  console.log(`skipped: there is no ${validatorFolder}; ./dev test installs it`);
  process.exit(77);
}
const validator = require(validatorFolder);

async function faultsOf(scene, file) {
  execFileSync(plumb, ['export', scene, '--seconds', '0.6', '--threads', '1', '-o', file]);
  const { issues, info } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
  const faults = issues.messages.map((each) => `${each.code} at ${each.pointer}: ${each.message}`);
  const pictures = info.resources.filter((each) => each.image);
  if (!(info.totalTriangleCount > 0 && info.materialCount > 0 && pictures.length === 2)) {
    faults.push('it lacks its triangles, its material or its maps');
  }
  return faults;
}

async function main() {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'plumb-glb-'));
  try {
    for (const scene of scenes) {
      const faults = await faultsOf(scene, path.join(scratch, 'ropes.glb'));
      console.log([`${scene}: ${faults.length} faults`, ...faults].join('\n  '));
      process.exitCode ||= faults.length > 0 ? 1 : 0;
    }
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
