// The part of dagre that the drawing uses.

export class Graph {
  setGraph(options: { nodesep: number; edgesep: number; ranker: string }): void;
  setNode(name: string, size: { width: number; height: number }): void;
  setEdge(from: string, to: string, options: { weight?: number }): void;
  node(name: string): { x: number; y: number };
}

export function layout(graph: Graph): void;
