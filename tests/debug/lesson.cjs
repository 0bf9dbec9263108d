// Finds a bad symbol in the CRATES lesson's map: node lesson.cjs ZX48 LESSON
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const [zx48, path] = process.argv.slice(2);
const lines = readFileSync(path, "utf8").split("\n");
const lineOf = (number) => lines.findLastIndex((text) => text.trim().startsWith(`${number} `)) + 1;
const client = new DebugClient(zx48, "dap", "zx48");
const thread = { threadId: 1 };

const value = async (expression) => (await client.evaluateRequest({ expression })).body.result;

async function stopsAt(number, reason, request) {
  const stop = client.assertStoppedLocation(reason, { path, line: lineOf(number) });
  return (await Promise.all([stop, request()]))[0].body.stackFrames;
}

async function debug() {
  client.defaultTimeout = 60000;
  await client.start();
  const input = ['enter 8010 DATA "#--X---#"', "enter RUN", "press s"];
  const launch = { program: path, lesson: true, window: false, autorun: false, input };
  await Promise.all([client.waitForEvent("initialized"), client.launch(launch)]);
  const breakpoints = [{ line: lineOf(4095), condition: "v=-1" }];
  await client.setBreakpointsRequest({ source: { path }, breakpoints });

  const frames = await stopsAt(4095, "breakpoint", () => client.configurationDoneRequest());
  assert.deepEqual(frames.map((frame) => frame.line), [lineOf(4095), lineOf(20)]);
  const [scope] = (await client.scopesRequest({ frameId: frames[0].id })).body.scopes;
  const { variables } = (await client.variablesRequest(scope)).body;
  assert.equal(variables.find(({ name }) => name === "m$").value, '"#--X---#"');
  assert.equal(await value("m$(c)"), '"X"');

  await stopsAt(4090, "step", () => client.stepBackRequest(thread));
  await stopsAt(4095, "breakpoint", () => client.continueRequest(thread));
  await assert.rejects(client.customRequest("stackTrace", { threadId: "one" }));

  const reported = client.assertOutput("console", "9 STOP statement, 4550:1");
  await Promise.all([reported, client.waitForEvent("terminated"), client.continueRequest(thread)]);
  console.log("done");
}

debug().finally(() => client.stop());
