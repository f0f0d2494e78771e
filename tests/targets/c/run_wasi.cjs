// node run_wasi.cjs PROGRAM [ARGUMENT...]
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { WASI } = require("node:wasi");

// WASI's reads and writes fail on a pipe that is not ready, so the program gets files.
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "wasi-"));
const [input, output] = ["input", "output"].map((name) => path.join(folder, name));
fs.writeFileSync(input, fs.readFileSync(0));
const files = { stdin: fs.openSync(input, "r"), stdout: fs.openSync(output, "w") };
const wasi = new WASI({ version: "preview1", args: process.argv.slice(2), returnOnExit: true, ...files });
const compiled = new WebAssembly.Module(fs.readFileSync(process.argv[2]));
process.exitCode = wasi.start(new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: wasi.wasiImport }));
process.stdout.write(fs.readFileSync(output));
fs.rmSync(folder, { recursive: true });
