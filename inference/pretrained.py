"""Pretrained models from Hugging Face, at the revisions that our weights were trained on."""

from pathlib import Path

from huggingface_hub import snapshot_download, try_to_load_from_cache

REVISIONS = {
    "facebook/bart-large-mnli": "d7645e127eaf1aefc7862fd59a17a5aa8558b8ce",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")


def model_folder(name: str) -> Path:
    """Downloads once, with a progress bar. After that a start needs no network. A whole path is used as it is."""
    if Path(name).is_absolute():
        return Path(name)
    revision = REVISIONS.get(name)
    cached = [try_to_load_from_cache(name, file, revision=revision) for file in FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=list(FILES)))
    except Exception as error:
        raise OSError(f"Could not download {name} from huggingface.co, which is needed once: {error}") from error
