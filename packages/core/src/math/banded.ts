/** A symmetric, positive definite system of equations whose matrix is zero beyond `reach` of its diagonal. */
export class BandedSystem {
  private readonly band: Float64Array;

  constructor(
    private readonly size: number,
    private readonly reach: number,
  ) {
    this.band = new Float64Array(size * (reach + 1));
  }

  clear(): void {
    this.band.fill(0);
  }

  /** Only the lower triangle is kept, so an entry above the diagonal is ignored. */
  add(row: number, column: number, value: number): void {
    if (column <= row) this.band[this.at(row, column)] += value;
  }

  /** Turns the right-hand side `x` into the solution, by Cholesky's method. The matrix is used up. */
  solve(x: Float64Array): void {
    const { band, size, reach } = this;
    for (let row = 0; row < size; row++) {
      const first = Math.max(0, row - reach);
      for (let column = first; column <= row; column++) {
        let sum = band[this.at(row, column)];
        for (let k = first; k < column; k++) sum -= band[this.at(row, k)] * band[this.at(column, k)];
        band[this.at(row, column)] = column < row ? sum / band[this.at(column, column)] : Math.sqrt(sum);
      }
      for (let k = first; k < row; k++) x[row] -= band[this.at(row, k)] * x[k];
      x[row] /= band[this.at(row, row)];
    }
    for (let row = size - 1; row >= 0; row--) {
      x[row] /= band[this.at(row, row)];
      for (let k = Math.max(0, row - reach); k < row; k++) x[k] -= band[this.at(row, k)] * x[row];
    }
  }

  private at(row: number, column: number): number {
    return row * (this.reach + 1) + row - column;
  }
}
