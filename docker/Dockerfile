# docker build -f docker/Dockerfile -t prowl .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
ARG PROWL_WERROR
WORKDIR /src
COPY . .
RUN scripts/build && strip build/release/prowl

FROM ${BASE} AS server
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      libgrpc++1.51 libprotobuf32 libspdlog1.10 libyaml-cpp0.7 libxxhash0 \
      libpugixml1v5 libpng16-16 libre2-9 libzstd1 libssl3 libsqlite3-0 libpq5 \
      libprometheus-cpp-core1.0 libprometheus-cpp-pull1.0 \
 && apt-get clean && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --home-dir /var/lib/prowl prowl \
 && install -d -o prowl -g prowl /var/lib/prowl /etc/prowl
COPY --from=build /src/build/release/prowl /usr/local/bin/prowl
USER 10001:10001
# The server writes nowhere else, so the root file system can be read-only.
VOLUME /var/lib/prowl
WORKDIR /var/lib/prowl
# It refuses these addresses until it is also given keys, or PROWL_INSECURE=true.
ENV PROWL_LISTEN=0.0.0.0:50051 PROWL_HTTP=0.0.0.0:8080 PROWL_DATA=/var/lib/prowl
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --start-period=1m CMD ["prowl", "health", "--server", "127.0.0.1:50051"]
ENTRYPOINT ["prowl"]
CMD ["serve"]

# `--target check` runs a server inside the image, as the image's user, who can write only the volume.
FROM server AS check
USER 0
RUN chmod a-w /tmp /var/tmp /etc/prowl
COPY docker/check.sh config/maps/arena.txt /check/
USER 10001:10001
RUN test "$(id -u)" != 0 && bash /check/check.sh /check/arena.txt

FROM server
