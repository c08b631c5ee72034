// The page's line to the game's backend, and the panel beside the game.

import type { Board, Ticket } from "./protocol.js";

export interface Lobby {
  ticket: Ticket;
  board: Board;
}

/** It outranks any other status. */
let farewell: string | undefined;

export function showStatus(text: string): void {
  const status = document.querySelector("[role=status]");
  if (status && status.textContent !== (farewell ?? text)) status.textContent = farewell ?? text;
}

function showScores({ ticket, board }: Lobby): void {
  const rows = board.players.map(({ id, name, gems, caught }) => {
    const row = document.createElement("tr");
    row.classList.toggle("you", id === ticket.id);
    for (const value of [name, gems, caught]) row.insertCell().textContent = String(value);
    return row;
  });
  document.querySelector("tbody")?.replaceChildren(...rows);
}

/** Joins the game. The result's fields are kept up to date. */
export function join(): Promise<Lobby> {
  const events = new EventSource("play");
  let lobby: Lobby | undefined;
  events.onerror = () => {
    events.close();
    farewell = "The game is full, or its backend has stopped. Reload to join again.";
    showStatus(farewell);
  };
  events.addEventListener("board", ({ data }: MessageEvent<string>) => {
    if (!lobby) return;
    lobby.board = JSON.parse(data) as Board;
    showScores(lobby);
  });
  return new Promise((resolve) => {
    events.addEventListener("ticket", ({ data }: MessageEvent<string>) => {
      const ticket = JSON.parse(data) as Ticket;
      lobby ??= { ticket, board: { gems: [], players: [] } };
      lobby.ticket = ticket;
      resolve(lobby);
    });
  });
}
