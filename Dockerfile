FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
# The image gets the files of the npm package, and the locked versions of its dependencies.
# Tools such as Prisma's CLI and TypeScript are also optional peers of those, which --omit=dev alone would keep.
RUN npm run prepare \
  && npm pack --pack-destination /tmp \
  && tar --extract --file /tmp/whiteboard-webhooks-*.tgz --directory /tmp \
  && npm pkg delete devDependencies \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && mv node_modules /tmp/package/

FROM node:24-bookworm-slim
COPY --from=build /tmp/package /app
RUN ln -s /app/dist/cli.js /usr/local/bin/whiteboard-webhooks \
  && install --directory --owner node --group node --mode 700 /data
ENV HOST=0.0.0.0 PORT=3000 DATA_DIR=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s --timeout=10s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["whiteboard-webhooks"]
CMD ["start"]
