// A frame's address is a link's, and may end in a still. `publish/still.py` describes it.

const [hash, still = ""] = location.hash.split(/[#&]still=/);

/** The address without its still, as the app reads it. */
export const link = { search: location.search, hash };
export const packedStill = still;
export const holdsLedger = hash.startsWith("#ledger");
export const isHosted = !holdsLedger && new URLSearchParams(location.search).has("src");
