// A lint rule: each folder of the core imports only from those that are listed before it.
import { dirname, resolve } from 'node:path';

const layerOf = (path) => /[\\/]src[\\/]core[\\/]([^\\/]+)/.exec(path)?.[1];

const layers = {
  meta: { schema: [{ type: 'array' }] },
  create(context) {
    const [{ filename }, [order]] = [context, context.options];
    const own = layerOf(filename);
    const check = ({ source }) => {
      const other = source?.value?.startsWith('.') && layerOf(resolve(dirname(filename), source.value));
      if (other && order.indexOf(other) > order.indexOf(own))
        context.report({ node: source, message: `core/${own} lies below core/${other}, and may not import it.` });
    };
    return {
      Program: (node) =>
        order.includes(own) || context.report({ node, message: `Give core/${own} its place in .oxlintrc.json.` }),
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default { meta: { name: 'mosey' }, rules: { layers } };
