project('app', 'c', default_options: ['buildtype=release'])
major = meson.get_compiler('c').version().split('.')[0]
executable('app', 'main.c', 'example.c', c_args: '-Rpass=perfect-switch',
           dependencies: dependency('perfect-switch-' + major))
