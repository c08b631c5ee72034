# docker build -f docker/Dockerfile -t prowl .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY . .
RUN scripts/build && strip build/release/prowl

FROM ${BASE} AS server
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      libgrpc++1.51 libprotobuf32 libspdlog1.10 libyaml-cpp0.7 libxxhash0 \
      libpugixml1v5 libpng16-16 libzstd1 libssl3 libsqlite3-0 \
      libprometheus-cpp-core1.0 libprometheus-cpp-pull1.0 \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /src/build/release/prowl /usr/local/bin/prowl
USER 10001:10001
# The server refuses these addresses until it is also given keys, or PROWL_INSECURE=true.
ENV PROWL_LISTEN=0.0.0.0:50051 PROWL_HTTP=0.0.0.0:8080
EXPOSE 50051 8080
HEALTHCHECK CMD ["prowl", "health", "--server", "127.0.0.1:50051"]
ENTRYPOINT ["prowl"]
CMD ["serve"]

# `--target check` runs a server inside the image, as the image's user, and follows its frames.
FROM server AS check
RUN test "$(id -u)" != 0 && prowl demo

FROM server
