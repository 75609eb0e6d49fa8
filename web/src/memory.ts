// The page's small habits. A browser that keeps nothing throws when its storage is so much as named.

type Shelf = "localStorage" | "sessionStorage";

export function recall(shelf: Shelf, key: string): string | null {
  try {
    return window[shelf].getItem(key);
  } catch {
    return null;
  }
}

export function remember(shelf: Shelf, key: string, text: string): void {
  try {
    window[shelf].setItem(key, text);
  } catch {
    // It is only a habit.
  }
}
