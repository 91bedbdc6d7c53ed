FROM python:3.14-slim
# For a GPU worker, build with --build-arg TORCH_INDEX=https://pypi.org/simple
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY constraints.txt /source/
RUN pip install --no-cache-dir --constraint /source/constraints.txt --index-url "$TORCH_INDEX" --no-deps torch
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source && useradd --create-home factstop
USER factstop
ENV FACTSTOP_HOST=0.0.0.0 HF_HOME=/home/factstop/models
RUN mkdir "$HF_HOME"
EXPOSE 8742
ENTRYPOINT ["factstop"]
CMD ["run"]
