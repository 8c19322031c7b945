#!/usr/bin/env bash
# Packs Anax, unpacks it elsewhere, and uses it as a stranger's project would.
set -euo pipefail

cmake=$1 cc=$2 build=$3 libdir=$4
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
prefix="$scratch/moved prefix"
export LC_ALL=C

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

pack() {
    "${cmake%cmake}cpack" --config "$build/CPackConfig.cmake" -G "$1" -B "$scratch"
}

pack TGZ
mkdir "$prefix"
tar -xf anax-*.tar.gz -C "$prefix" --strip-components=1
if command -v dpkg-shlibdeps && command -v file; then
    pack DEB
    dpkg-deb --extract anax_*.deb deb
    diff -r deb/usr "$prefix" || fail "the .deb and the tarball differ"
    [[ $(dpkg-deb --field anax_*.deb Depends) == *libgomp1* ]] || fail "the .deb must need libgomp1"
    [[ $(dpkg-deb --field anax_*.deb Recommends) == *gcc*libc6-dev* ]] ||
        fail "the .deb must recommend what compiles a user's module"
fi
"$prefix/bin/anax" run --dry-run "$prefix/share/doc/anax/examples/routings.ini" >/dev/null

while IFS=: read -r page link; do
    [[ -e ${page%/*}/${link#](} ]] || fail "$page links to ${link#](}, which is not installed"
done < <(grep -roE --include='*.md' '\]\([^)#]+' "$prefix/share/doc/anax" | grep -v '](https\?://')

if grep -rIF -e "$root/" -e "$build/" -e "$scratch" "$prefix"; then
    fail "installed files name the checkout, the build or the prefix"
fi

for header in "$prefix"/include/anax/*.h; do
    echo "#include <anax/${header##*/}>" >one_header.c
    # A module's functions are compiled into its variant, and are not the library's.
    [[ $header == */module.h ]] || cat one_header.c >>all_headers.c
    echo 'int main(void) { return 0; }' >>one_header.c
    "$cc" -std=c11 -Wall -Wextra -pedantic -Werror -fsyntax-only -I"$prefix/include" one_header.c
done

"$cc" -E -I"$prefix/include" all_headers.c | grep -oE '\banax_\w+ *\(' | tr -d ' (' | sort -u >declared
nm -D --defined-only "$prefix/$libdir/libanax.so" | awk '{ print $3 }' | sort >exported
diff declared exported || fail "libanax must export what its headers declare, and nothing else"

# What the build linked as an archive must not come back as a shared library.
readelf -d "$prefix/bin/anax" | grep NEEDED | tee needed
unwanted=$(sed -nE 's|^[A-Z_]+:FILEPATH=.*/(lib[a-z-]+)\.a$|\1|p' "$build/CMakeCache.txt")
for library in libanax libcuda libcurand libstdc++ $unwanted; do
    if grep -F "$library" needed; then
        fail "the program cannot be copied alone: it needs $library"
    fi
done

export PKG_CONFIG_PATH="$prefix/$libdir/pkgconfig"
version=$(pkg-config --modversion anax)
[[ $("$prefix/bin/anax" --version) == *"$version"* ]] || fail "anax --version is not $version"

mkdir project
cp "$root/tests/install/CMakeLists.txt" "$prefix"/share/doc/anax/examples/*.c project
"$cmake" -S project -B with-cmake -DCMAKE_C_COMPILER="$cc" -DCMAKE_PREFIX_PATH="$prefix"
"$cmake" --build with-cmake

# Without -r, read undoes the backslashes that pkg-config puts before spaces.
# shellcheck disable=SC2162
read -a flags < <(pkg-config --cflags --libs anax)
for example in project/*.c; do
    name=$(basename "$example" .c)
    "$cc" "$example" "${flags[@]}" -Wl,-rpath,"$prefix/$libdir" -o "$name"
    "./$name" | tee from-pkg-config
    "with-cmake/$name" >from-cmake
    [[ -s from-cmake ]] || fail "$name printed nothing"
    cmp from-cmake from-pkg-config || fail "the two builds of $name disagree"
done

cp "$prefix/bin/anax" alone
./alone new routing own
CC=$cc ./alone run routing=./own.h cycles=10 --backend cpu --variants compile --columns status | grep -x ok ||
    fail "the program must carry all the sources that a variant needs"

"$prefix/bin/anax" new-package mine
make -C mine CC="$cc" CFLAGS='-Wall -Wextra -Werror'
"$prefix/bin/anax" run --backend cpu h=2 routing=valiant traffic=adv_global load=0.8 tuner=mine/mine.so --out tuned
grep -q injection_limit tuned/orders.csv || fail "the new package gave no order"
