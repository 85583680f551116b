// A call to each route, which must compile against the types that openapi-typescript makes with its defaults.

import createClient from "openapi-fetch";

import type { paths } from "./node_modules/.cache/puzzled.js";

const client = createClient<paths>({ baseUrl: "http://localhost:8080" });
const ends = { begin_word: "cold", end_word: "warm", dictionary: "english" };
const game = { squares: 36, jumps: [[2, 15]] };
const sought = { board: ["AB", ["Qu", null]], word: "AB" };

const ladder = await client.POST("/word-ladder", { body: ends });
const shortest = await client.POST("/snakes-and-ladders", { body: game, params: { query: { timeout_ms: 100 } } });
const search = await client.POST("/word-search", { body: sought });
export const answers: [number?, number?, boolean?, string?] = [
  ladder.data?.result.length,
  shortest.data?.result.moves,
  search.data?.result.found,
  search.error?.detail,
];

await client.POST("/word-ladder/all", { body: ends });
await client.POST("/word-ladder/check", { body: { ...ends, ladder: [] } });
await client.POST("/word-ladder/generate", { body: { end_word: "love", steps: 4, dictionary: "english" } });
await client.POST("/snakes-and-ladders/check", { body: { ...game, rolls: [1] } });
await client.POST("/snakes-and-ladders/analyze", { body: { ...game, roll_again_on: 6, positions: [3, 9] } });
await client.POST("/snakes-and-ladders/generate", { body: { squares: 100, snakes: 10, ladders: 9, overshoot: "win" } });
await client.POST("/word-search/all", { body: { board: ["AB"], words: ["AB"] } });
await client.POST("/word-search/check", { body: { ...sought, path: [[0, 0]] } });
await client.POST("/word-search/generate", { body: { words: ["newt"], directions: ["n"] } });
await client.POST("/word-search/roll", { body: {} });
await client.POST("/word-ladder/test-set", { body: {} });
await client.POST("/snakes-and-ladders/test-set", { body: { count: 5, edge_cases: false } });
await client.POST("/word-search/test-set", { body: { min_par: 3, max_par: 8 } });
await client.POST("/batch", { body: { requests: [{ id: 1, route: "/word-ladder", body: ends }] } });
await Promise.all([client.GET("/dictionaries"), client.GET("/health"), client.GET("/healthz"), client.GET("/readyz")]);
await client.GET("/metrics", { parseAs: "text" });

// @ts-expect-error The types do refuse a request without its word.
await client.POST("/word-search", { body: { board: ["AB"] } });
