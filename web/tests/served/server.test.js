import assert from "node:assert/strict";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { request } from "node:http";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { launch } from "../harness.js";

test("the server keeps to this machine, its folder and its limits", async (t) => {
  const { folder, url, close } = await launch();
  t.after(close);
  const send = async (route, body, headers = {}) => {
    const [response] = await once(
      request(`${url}api/${route}`, { method: "POST", headers, agent: false }).end(JSON.stringify(body)),
      "response",
    );
    return `${response.statusCode} ${(await response.toArray()).join("")}`;
  };
  assert.match(await send("zoc", { scenario: "demo" }, { origin: url.slice(0, -1) }), /^200 /);
  for (const headers of [
    { host: "example.org" },
    { origin: "http://example.org" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
  ]) {
    assert.match(await send("zoc", { scenario: "demo" }, headers), /^403/);
  }
  assert.match(await send("zoc", {}, { "content-length": 1e9 }), /^413/);
  assert.match(await send("zoc", { scenario: "demo", sid: "axis" }), /^400 .*unknown field `sid`/);

  const outside = resolve("../crates/ezoc-files/scenarios/demo.toml");
  symlinkSync(outside, join(folder, "link.toml"));
  const data = btoa(`format = 1\nmap = '${outside}'`);
  assert.match(await send("upload", { name: "../../up.toml", data }), /^200 \{"files":\["up.toml"\]/);
  for (const scenario of [outside, "../nowhere.toml", "link.toml", "up.toml"])
    assert.match(await send("zoc", { scenario }), /^400 .*outside the folder/);
  assert.match(await send("new-game", { scenario: "demo", file: "../out.ezoc" }), /^400 .*outside the folder/);
});
