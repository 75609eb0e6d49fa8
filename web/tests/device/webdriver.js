// Firefox and WebKit, as the system has them, through their WebDrivers.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { onPath, PATIENCE } from "../harness.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const JSON_BODY = { "content-type": "application/json" };

export const BROWSERS = {
  Firefox: {
    driver: (port) => ["geckodriver", "--port", port, "--websocket-port", 0],
    wants: { "moz:firefoxOptions": { binary: onPath("firefox-esr") ?? onPath("firefox"), args: ["-headless"] } },
  },
  WebKit: { driver: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`], wants: {} },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Tries until there is a result. */
async function patiently(attempt) {
  for (const end = Date.now() + PATIENCE; ; await pause(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export async function drive(t, { driver, wants }) {
  const port = await freePort();
  const [program, ...rest] = driver(port);
  // In a group of its own, so that the browser and its screen end with it.
  const child = spawn(program, rest, { stdio: "ignore", detached: true, env: { ...process.env, LANG: "C.UTF-8" } });
  await once(child, "spawn");
  let root = `http://127.0.0.1:${port}`;
  const send = async (method, path, body) => {
    const { value } = await (
      await fetch(root + path, { method, headers: JSON_BODY, body: JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error}, ${value.message}`);
    return value;
  };
  t.after(async () => {
    await send("DELETE", "").catch(console.warn);
    process.kill(-child.pid);
  });
  await patiently(() => send("GET", "/status"));
  const { sessionId, capabilities } = await send("POST", "/session", { capabilities: { alwaysMatch: wants } });
  root += `/session/${sessionId}`;
  const find = async (value) => `/element/${(await send("POST", "/element", { using: "xpath", value }))[ELEMENT]}`;
  return {
    version: capabilities.browserVersion,
    send,
    run: (code, ...args) => send("POST", "/execute/sync", { script: `return (${code})(...arguments)`, args }),
    waitFor: (xpath) => patiently(() => find(xpath)),
    click: (xpath) => patiently(async () => send("POST", `${await find(xpath)}/click`, {})),
    type: async (xpath, text) => send("POST", `${await patiently(() => find(xpath))}/value`, { text }),
  };
}
