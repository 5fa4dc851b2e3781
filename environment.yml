# From the project's folder: conda env create -f environment.yml
name: cs42
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - anywidget>=0.9.13
  - charset-normalizer>=3.3
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - markdown-it-py>=3
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2.0
  - pandas  # for sotu
  - pillow>=11
  - psutil>=5.9
  - python-docx>=1.1
  - tqdm>=4.66
  - voila>=0.5.11
  - pip
  - pip:
      - --editable .  # cs42lib, and sotu, which conda-forge lacks
