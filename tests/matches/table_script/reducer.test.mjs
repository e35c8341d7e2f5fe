import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";

import { readable } from "../../../static/js/table/state/notation.js";
import { refusalNotice } from "../../../static/js/table/state/notices.js";
import { litRefs } from "../../../static/js/table/state/offers.js";
import { offer, Player, position } from "./player.mjs";

const pup = { ref: "Pup@1", name: "Pup", piece: "1", seat: 0, verb: "attack", aim: "Ben" };
const oak = (id) => ({ ref: `Oak@${id}`, name: "Oak", piece: String(id), seat: 1, verb: "attack" });
const held = (name) => ({ ref: name, name, piece: "9", seat: 0, verb: "play", inHand: true });
const picked = (name) => ({ ref: name, name, seat: 0, verb: "play", picked: true });
const ben = { ref: "Ben", name: "Ben" };
const offers = [offer("attack", "Pup@1", "Oak@2"), offer("attack", "Pup@1", "Oak@3"), offer("play", "Imp"), offer("play", "Bolt", "Ben")];
const playing = (more) => new Player(position({ offers, ...more }));
const playOffline = (ana, name) => ana.does("pick", { seat: 0 }).tap(picked(name)).press("Play");

test("a tap lights the legal targets, and a second tap makes the move", () => {
  const ana = playing().tap(pup);
  deepEqual([...litRefs(ana.state)], ["Oak@2", "Oak@3"]);
  deepEqual(ana.tap(oak(3)).lines, ["Ana: attack Pup@1 -> Oak@3"]);
});

test("a drag makes the same moves as taps", () => {
  const drag = (marks, place) => playing().does("grab", { marks }).does("letGo", place).lines;
  deepEqual(drag(pup, { onBoard: true, over: oak(3) }), ["Ana: attack Pup@1 -> Oak@3"]);
  deepEqual(drag(held("Bolt"), { onBoard: true, over: ben }), ["Ana: play Bolt -> Ben"]);
  deepEqual(drag(held("Imp"), { onBoard: true, over: oak(2) }), ["Ana: play Imp"]);
  deepEqual(drag(held("Imp"), { onBoard: false }), []);
  deepEqual(drag(held("Bolt"), { onBoard: true }), []);
});

test("a selection outlasts another's move only while it can still be made", () => {
  const ana = playing().tap(pup).sees({ key: "k1", offers: offers.slice(1) });
  deepEqual([...litRefs(ana.state)], ["Oak@3"]);
  deepEqual(ana.sees({ key: "k2", offers: offers.slice(2) }).state.move.taps, []);
});

test("a card that cannot act has the hall say why, unless the player has gone on", () => {
  const ana = playing().tap(held("Giant"));
  const refusal = { line: "Ana: play Giant", refusal: { detail: "It costs 5.", kind: "illegal" } };
  equal(ana.state.asking.line, refusal.line);
  deepEqual(ana.does("explained", refusal).told, ["It costs 5."]);
  deepEqual(playing().tap(held("Giant")).tap(pup).does("explained", refusal).told, []);
});

test("a double tap is one move, however slow the answer", () => {
  deepEqual(playing().press("End turn").press("End turn", { after: 1500 }).lines, ["Ana: end"]);
  deepEqual(playing().offline().press("End turn").press("End turn", { after: 200 }).lines, ["Ana: end"]);
});

test("quick taps on a total all count, and each names those before it", () => {
  const ana = playing();
  for (let taps = 0; taps < 3; taps++) ana.does("adjust", { what: "Ben -> life", by: -1, after: 50 });
  deepEqual(ana.lines, Array(3).fill("Ana: adjust Ben -> life -1"));
  deepEqual(ana.state.queue.map(({ fields }) => [fields.after, fields.own]), [["k0", ""], ["k0", "e1"], ["k0", "e1,e2"]]);
});

test("a lone refusal is told, and stays until it has been read and passed", () => {
  const ana = playing().press("End turn").answer("Not now.").does("tick", { after: 60000 });
  deepEqual([ana.lines, ana.told], [[], ["Not now."]]);
  deepEqual(ana.tap(pup).does("tick").told, []);
  deepEqual(playing().press("End turn").answer("Not now.").tap(pup).does("tick").told, ["Not now."]);
});

test("an illegal move can be forced, but not an undo with nothing to take back", () => {
  const mayForce = (rule) => refusalNotice({ detail: "No.", kind: "illegal", rule }, "").mayForce;
  deepEqual(["cost", "undo"].map(mayForce), [true, false]);
});

test("after a refusal nothing is sent until it is reviewed, not even once the first is dropped", () => {
  const ana = playing().offline();
  for (const name of ["A", "B", "C"]) playOffline(ana, name);
  ana.answer("Ben has played that.").sees({ key: "k3" });
  ana.does("drop", { entry: ana.keys[0] }).does("adjust", { what: "Ben -> life", by: 1 });
  equal(ana.next, undefined);
  ana.does("release", { entry: ana.keys[0] });
  deepEqual([ana.next.fields.line, ana.next.fields.after, ana.next.fields.own], ["Ana: play B", "k3", ""]);
  equal(ana.answer().next, undefined);
  deepEqual(ana.does("releaseHeld").answer().answer().lines, []);
});

test("an answer to a request does not wait behind held moves", () => {
  const ana = playOffline(playing().offline(), "A").answer("No.").does("post", { path: "answer", fields: { keys: "r" } });
  equal(ana.next.path, "answer");
});

test("an edited move is sent as typed, and an unedited one keeps its pieces", () => {
  const refused = () => playing().offline().tap(pup).tap(oak(3)).answer("No.");
  const sent = (ana, line) => ana.does("release", { entry: ana.keys[0], line }).next.fields.line;
  equal(sent(refused(), "Ana: attack Pup → Oak"), "Ana: attack Pup@1 -> Oak@3");
  equal(sent(refused(), "Ana: end"), "Ana: end");
});

test("an Undo names its move, and is dropped with it", () => {
  const ana = playOffline(playing().offline(), "Giant");
  playOffline(ana.does("tried", { entry: ana.keys[0] }).does("undo"), "Imp");
  equal(ana.state.queue[1].fields.undoes, ana.keys[0]);
  deepEqual(ana.answer("It costs 5.").does("drop", { entry: ana.keys[0] }).lines, ["Ana: play Imp"]);
  equal(playing().does("undo").next.fields.undoes, "k0");
});

test("an Undo of a move that never left the phone only removes it, and gives the turn back", () => {
  const ana = playing().offline().press("End turn");
  equal(ana.state.speaker, 1);
  ana.does("undo");
  deepEqual([ana.lines, ana.state.speaker, ana.told], [[], 0, ["Taken back before it was sent: Ana: end"]]);
});

test("with the network down, the defender of an attack can defend, and an unsent card can attack", () => {
  const ana = playing().offline().tap(pup).tap(oak(2)).tap(oak(2)).press("Defend");
  playOffline(ana, "Imp").press("Imp").tap(ben);
  deepEqual(ana.lines.slice(1), ["Ben: defend Oak@2", "Ana: play Imp", "Ana: attack Ana/Imp -> Ben"]);
});

test("the end of a request is told once, also across a reload", () => {
  const answered = [{ key: "r1", outcome: "refused", words: "Ben refused." }];
  const ana = playing().sees({ answered });
  deepEqual(ana.told, ["Ben refused."]);
  deepEqual(new Player(position(), { told: ana.state.told }).sees({ answered }).told, []);
});

test("only the page that entered a winning move ends the game, and not after Wait or an Undo", () => {
  const won = { key: "k1", prompt: { seats: [1], choices: [{ seat: null, line: "Ana: pass", automatic: true }] } };
  const attacked = () => playing().tap(pup).tap(oak(2)).sees(won).answer();
  deepEqual(attacked().does("end").lines, ["Ana: pass"]);
  deepEqual(attacked().press("Wait").does("end").lines, []);
  deepEqual(playing().sees(won).does("end").lines, []);
  deepEqual(playing().does("undo").sees(won).answer().does("end").lines, []);
});

test("a line reads without its ids and quotes, which stay inside a name", () => {
  equal(readable('"A: b": attack "Oak@2 ""x"""@17 -> Pup@3'), 'A: b: attack Oak@2 "x" → Pup');
});

test("no order of events loses an entry, or sends one past a held move", () => {
  for (let seed = 1; seed <= 300; seed++) {
    let x = seed;
    const any = (list) => list[(x = (x * 48271) % 2147483647) % list.length];
    const ana = playing();
    for (let step = 0; step < 60; step++) {
      const before = ana.state;
      const [entry, sent] = [any([...ana.keys, "gone"]), ana.next?.fields.key];
      const [type, more] = any([
        ["tap", { marks: any([pup, oak(2), ben, held("Imp"), held("Bolt")]) }], ["press", { line: "Ana: end" }],
        ["grab", { marks: pup }], ["letGo", { onBoard: true, over: any([oak(3), null]) }], ["undo"], ["cancel"],
        ["adjust", { what: "Ben -> life", by: 1 }], ["connection", { online: any([true, false]) }], ["tick"],
        ["position", { table: position({ key: `k${step}`, offers: any([offers, []]) }) }],
        ["release", { entry: ana.state.queue.find((each) => each.held)?.fields.key }], ["releaseHeld"], ["drop", { entry }],
        ["tried", { entry: sent }], ["accepted", { entry: sent }], ["refused", { entry: sent, refusal: { detail: `No ${step}.` } }],
      ]);
      ana.does(type, more);
      for (const { fields: { key, undoes } } of before.queue.filter(({ fields }) => !ana.keys.includes(fields.key))) {
        const isTold = ana.state.notices.some(({ at }) => at === ana.now);
        const isMeant = (type === "accepted" && key === sent) || (type === "drop" && [key, undoes].includes(entry));
        ok(isTold || isMeant, `seed ${seed}: ${type} lost ${key}`);
      }
      const waiting = ana.state.queue.map((each) => Boolean(each.held));
      deepEqual(waiting, waiting.toSorted(), `seed ${seed}: ${type} let a move pass a held one`);
    }
  }
});
