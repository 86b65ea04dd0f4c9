// Builds live on the server, so every window sees the same.

import assert from "node:assert/strict";
import { SMALL_MATE, flow, serve } from "../support.js";

const LARGE = "fen=k7/p7/8/8/8/8/PP6/K7_w";

flow(
  "shows a large build after a reload and in any window, and keeps it cancelled",
  async (ui, page) => {
    const server = await serve();
    await ui.open(LARGE, server);
    await ui.sees(
      "#build",
      /Build KPPvKP\?\s*It takes \d+ tables .* of memory, and about .* of disk/,
    );
    await ui.doubleClick(ui.button("Build"));
    await ui.sees(".building", /KPPvKP\s*\d+%/);
    await page.reload();
    await ui.sees(".building", /\d+%/);
    await ui.press("Hunt");
    assert.equal(await ui.count("#build"), 0);

    const other = await ui.secondWindow(SMALL_MATE, server);
    await other.sees("#verdict", "White wins in 2 moves");
    const large = other.page.locator(".building", { hasText: "KPPvKP" });
    await large.getByRole("button", { name: "Cancel" }).click();
    await large.waitFor({ state: "detached" });
    await page.bringToFront();
    await ui.press("Analyse");
    await page.locator(".building").first().waitFor({ state: "detached" });
    await ui.sees("#build", "Build KPPvKP?");
    assert.equal(await ui.count(".building"), 0);
    await server.stop();
  },
);

flow("gives the value when another window has built the table", async (ui, page) => {
  const server = await serve("--auto-build", "0");
  await ui.open(SMALL_MATE, server);
  await ui.sees("#build", "Build KRvK?");
  await (await ui.secondWindow(SMALL_MATE, server)).press("Build");
  await page.bringToFront();
  await ui.sees("#verdict", "White wins in 2 moves");
});

flow("offers a failed build again, and none that cannot fit", async (ui) => {
  const server = await serve("--build-time", "0.001", "--memory", "1GiB");
  await ui.open("fen=k7/8/8/8/8/8/1BN5/K7_w", server);
  await ui.sees("#build", "time limit");
  const [request] = await Promise.all([
    ui.page.waitForRequest(/api\/builds/),
    ui.press("Try again"),
  ]);
  assert.equal(request.method(), "POST");
  await ui.enter("FEN", "krn5/1b6/8/8/8/8/6QR/4NB1K w");
  await ui.sees("#error", /too large|men/);
  assert.equal(await ui.button("Build").count(), 0);
});

flow("goes on when the server has been restarted", async (ui, page) => {
  const server = await serve();
  await ui.open(SMALL_MATE, server);
  await ui.sees("#verdict", "in 2 moves");
  // From the stored table, so that the whole line is there before the server goes.
  await ui.open(SMALL_MATE, server);
  await server.stop();
  // Coming back to the tab asks for everything anew, in vain.
  await page.dispatchEvent("body", "visibilitychange");
  await ui.sees("#away", "Your work is safe");
  await ui.type("ArrowRight");
  await serve("--port", new URL(server.url).port);
  await ui.sees("#situation", "Black to move");
  assert.equal(await ui.count("#away, #error"), 0);
});
