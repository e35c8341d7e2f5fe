FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
# The lock pins the versions; only what the wheel needs is installed.
RUN uv venv /opt/mythhall \
 && uv pip install --python /opt/mythhall --no-cache --compile-bytecode \
      --constraints requirements.lock .

FROM python:3.13-slim
COPY --from=build /opt/mythhall /opt/mythhall
RUN useradd --create-home mythhall && install -d -o mythhall -m 700 /data
ENV PATH=/opt/mythhall/bin:$PATH MYTHHALL_DATA=/data PYTHONUNBUFFERED=1
USER mythhall
WORKDIR /home/mythhall
VOLUME /data
EXPOSE 8000
CMD ["mythhall", "serve", "--lan"]
