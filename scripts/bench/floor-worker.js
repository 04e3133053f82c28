// The least that any signed, charged call must do: parse a body, sign once, commit three statements.
let key;

export default {
  async fetch(request, { DB, SIGNING_JWK }) {
    const body = await request.json();
    key ??= await crypto.subtle.importKey(
      "jwk",
      JSON.parse(SIGNING_JWK),
      { name: "ECDSA", namedCurve: "P-256" },
      false,
      ["sign"],
    );
    const [id, agent] = [crypto.randomUUID(), request.headers.get("X-Agent-Key")];
    const payload = JSON.stringify({ id, agent, criteria: body.criteria });
    const signature = await crypto.subtle.sign(
      { name: "ECDSA", hash: "SHA-256" },
      key,
      new TextEncoder().encode(payload),
    );
    const sig = btoa(String.fromCharCode(...new Uint8Array(signature)));
    await DB.batch([
      DB.prepare(
        "INSERT INTO accounts (id, balance) VALUES (?, 1000000000) ON CONFLICT DO UPDATE SET balance = balance - 1000",
      ).bind(agent),
      DB.prepare(
        "INSERT INTO ledger (kind, source, target, amount, ref, at) VALUES ('check', ?, 'service', 1000, ?, ?)",
      ).bind(agent, id, Date.now()),
      DB.prepare("INSERT INTO records VALUES (NULL, ?, ?, ?, 'pass', 3, 3, 0, 1000, 0, '[]', ?, ?)").bind(
        id,
        agent,
        Date.now(),
        payload,
        sig,
      ),
    ]);
    return Response.json({ ok: true, id, sig });
  },
};
