// The playground and the API reference, behind a real nginx that serves them at /puzzles/.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { open, panelOf } from "./harness.js";
import { serve } from "./service.js";

async function behindNginx(t) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const address = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), "close");
  const folder = mkdtempSync(join(tmpdir(), "nginx-"));
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join(" ");
  const server = `server { listen ${address}; location /puzzles/ { proxy_pass ${await serve(t)}/; } location / { return 404; } }`;
  writeFileSync(join(folder, "conf"), `daemon off; master_process off; pid pid; events {} http { access_log off; ${paths} ${server} }`);
  const nginx = spawn("nginx", ["-p", folder, "-c", "conf", "-e", "errors"], { stdio: "inherit" });
  t.after(async () => {
    nginx.kill();
    await once(nginx, "exit");
    rmSync(folder, { recursive: true });
  });
  const origin = `http://${address}/puzzles`;
  while (!(await fetch(`${origin}/healthz`).catch(() => false))) await setTimeout(20, null, { signal: t.signal });
  return origin;
}

test("the playground works behind a path prefix", { timeout: 60_000 }, async (t) => {
  const panel = await panelOf(await open(t, { origin: await behindNginx(t) }), "ladder");
  assert.match(await panel.locator("h2").textContent(), /steps/);
  assert.match(await panel.locator("pre").textContent(), /\/puzzles\/word-ladder'/);
});

for (const path of ["/docs", "/docs/"]) {
  test(`${path} fits a phone, tries a route out, and links back, behind a path prefix`, { timeout: 60_000 }, async (t) => {
    const origin = await behindNginx(t);
    const page = await open(t, { origin, path, viewport: { width: 360, height: 700 } });
    const routes = page.locator(".opblock-post");
    await routes.first().waitFor();
    assert.equal(await routes.count(), 17);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth), 0);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/docs-360.png`, fullPage: true });
    await routes.first().click();
    await page.getByRole("button", { name: "Try it out" }).click();
    const answered = page.waitForResponse(`${origin}/word-ladder`);
    await page.getByRole("button", { name: "Execute" }).click();
    assert.equal((await answered).status(), 200);
    await page.getByRole("link", { name: "Playground" }).click();
    await page.waitForURL(`${origin}/#/ladder`);
  });
}
