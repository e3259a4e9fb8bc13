declare module '*.css' {
  /** Only the bundle for Node takes a style sheet as text. */
  const text: string;
  export default text;
}
