declare function handle(message: string, arrivedAt: number): void;
