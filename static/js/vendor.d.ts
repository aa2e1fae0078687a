// chessboard.js and jQuery export nothing: loading them defines globals.
export {};

declare global {
  interface Window {
    Chessboard(
      element: HTMLElement,
      options: { pieceTheme(piece: string): string },
    ): {
      position(pieces: Record<string, string>, animate: false): void;
      orientation(side?: "white" | "black"): string;
    };
  }
}
