/** Numbers from 0 up to 1 that depend only on the seed: Park and Miller's generator. */
export function seededRandom(seed: number): () => number {
  const MODULUS = 2147483647;
  let state = (Math.abs(Math.floor(seed)) * 7919 + 104729) % MODULUS || 1;
  return () => {
    state = (state * 48271) % MODULUS;
    return (state - 1) / (MODULUS - 1);
  };
}
