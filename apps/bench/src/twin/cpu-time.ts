/** In ms, since the process began. Unlike the wall clock, it does not count waiting for a busy machine. */
export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
