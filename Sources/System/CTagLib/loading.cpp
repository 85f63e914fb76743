// Loads TagLib on first use. Each of its functions that tags.cpp calls is defined here as a jump through a pointer,
// which the loader fills. The linker names any that is missing from the list; `nm -u` gives its mangled name.
#include "shim.h"

#include <dlfcn.h>
#include <taglib/taglib.h>

#if TAGLIB_MAJOR_VERSION < 2
#define LIBRARY_FILE "libtag.so.1"
#define PACKAGE "libtag1v5"
#define VERSION_FUNCTIONS(X) \
    X(_ZN6TagLib3MP44FileC1EPNS_8IOStreamEbNS_15AudioProperties9ReadStyleE) \
    X(_ZN6TagLib3MP48CoverArtD1Ev) \
    X(_ZN6TagLib4FLAC4FileC1EPNS_8IOStreamEPNS_5ID3v212FrameFactoryEbNS_15AudioProperties9ReadStyleE) \
    X(_ZN6TagLib4MPEG4FileC1EPNS_8IOStreamEPNS_5ID3v212FrameFactoryEbNS_15AudioProperties9ReadStyleE) \
    X(_ZN6TagLib4RIFF3WAV4FileC1EPNS_8IOStreamEbNS_15AudioProperties9ReadStyleE) \
    X(_ZN6TagLib5ID3v212FrameFactory8instanceEv) \
    X(_ZNK6TagLib15AudioProperties20lengthInMillisecondsEv) \
    X(_ZNK6TagLib3APE3Tag10propertiesEv) \
    X(_ZNK6TagLib3MP43Tag10propertiesEv) \
    X(_ZNK6TagLib3Ogg11XiphComment10propertiesEv) \
    X(_ZNK6TagLib3Tag10propertiesEv) \
    X(_ZNK6TagLib5ID3v23Tag10propertiesEv)
#else
#define LIBRARY_FILE "libtag.so.2"
#define PACKAGE "libtag2"
#define VERSION_FUNCTIONS(X) \
    X(_ZN6TagLib3MP44FileC1EPNS_8IOStreamEbNS_15AudioProperties9ReadStyleEPNS0_11ItemFactoryE) \
    X(_ZN6TagLib4FLAC4FileC1EPNS_8IOStreamEbNS_15AudioProperties9ReadStyleEPNS_5ID3v212FrameFactoryE) \
    X(_ZN6TagLib4MPEG4FileC1EPNS_8IOStreamEbNS_15AudioProperties9ReadStyleEPNS_5ID3v212FrameFactoryE) \
    X(_ZN6TagLib4RIFF3WAV4FileC1EPNS_8IOStreamEbNS_15AudioProperties9ReadStyleEPNS_5ID3v212FrameFactoryE)
#endif

#define TAGLIB_FUNCTIONS(X) \
    VERSION_FUNCTIONS(X) \
    X(_ZN6TagLib10ByteVectorD1Ev) \
    X(_ZN6TagLib10FileStreamC1EPKcb) \
    X(_ZN6TagLib10FileStreamD1Ev) \
    X(_ZN6TagLib10StringListD1Ev) \
    X(_ZN6TagLib11PropertyMapD1Ev) \
    X(_ZN6TagLib3MP44FileD1Ev) \
    X(_ZN6TagLib3MP44ItemD1Ev) \
    X(_ZN6TagLib3Ogg11XiphComment11pictureListEv) \
    X(_ZN6TagLib3Ogg4Opus4FileC1EPNS_8IOStreamEbNS_15AudioProperties9ReadStyleE) \
    X(_ZN6TagLib3Ogg4Opus4FileD1Ev) \
    X(_ZN6TagLib4FLAC4File11pictureListEv) \
    X(_ZN6TagLib4FLAC4File11xiphCommentEb) \
    X(_ZN6TagLib4FLAC4File8ID3v1TagEb) \
    X(_ZN6TagLib4FLAC4File8ID3v2TagEb) \
    X(_ZN6TagLib4FLAC4FileD1Ev) \
    X(_ZN6TagLib4MPEG4File16firstFrameOffsetEv) \
    X(_ZN6TagLib4MPEG4File6APETagEb) \
    X(_ZN6TagLib4MPEG4File8ID3v1TagEb) \
    X(_ZN6TagLib4MPEG4File8ID3v2TagEb) \
    X(_ZN6TagLib4MPEG4FileD1Ev) \
    X(_ZN6TagLib4RIFF3WAV4FileD1Ev) \
    X(_ZN6TagLib6StringC1EPKcNS0_4TypeE) \
    X(_ZN6TagLib6StringC1Ev) \
    X(_ZN6TagLib6StringD1Ev) \
    X(_ZN6TagLib6Vorbis4FileC1EPNS_8IOStreamEbNS_15AudioProperties9ReadStyleE) \
    X(_ZN6TagLib6Vorbis4FileD1Ev) \
    X(_ZNK6TagLib10ByteVector4dataEv) \
    X(_ZNK6TagLib10ByteVector4sizeEv) \
    X(_ZNK6TagLib10FileStream6isOpenEv) \
    X(_ZNK6TagLib3MP43Tag4itemERKNS_6StringE) \
    X(_ZNK6TagLib3MP43Tag8containsERKNS_6StringE) \
    X(_ZNK6TagLib3MP44File3tagEv) \
    X(_ZNK6TagLib3MP44Item14toCoverArtListEv) \
    X(_ZNK6TagLib3MP48CoverArt4dataEv) \
    X(_ZNK6TagLib3Ogg4Opus4File3tagEv) \
    X(_ZNK6TagLib4FLAC7Picture4dataEv) \
    X(_ZNK6TagLib4FLAC7Picture4typeEv) \
    X(_ZNK6TagLib4File7isValidEv) \
    X(_ZNK6TagLib4MPEG4File11hasID3v1TagEv) \
    X(_ZNK6TagLib4MPEG4File11hasID3v2TagEv) \
    X(_ZNK6TagLib4MPEG4File9hasAPETagEv) \
    X(_ZNK6TagLib4RIFF3WAV4File10hasInfoTagEv) \
    X(_ZNK6TagLib4RIFF3WAV4File11hasID3v2TagEv) \
    X(_ZNK6TagLib4RIFF3WAV4File7InfoTagEv) \
    X(_ZNK6TagLib4RIFF3WAV4File8ID3v2TagEv) \
    X(_ZNK6TagLib5ID3v220AttachedPictureFrame4typeEv) \
    X(_ZNK6TagLib5ID3v220AttachedPictureFrame7pictureEv) \
    X(_ZNK6TagLib5ID3v223SynchronizedLyricsFrame11synchedTextEv) \
    X(_ZNK6TagLib5ID3v223SynchronizedLyricsFrame12textEncodingEv) \
    X(_ZNK6TagLib5ID3v223SynchronizedLyricsFrame15timestampFormatEv) \
    X(_ZNK6TagLib5ID3v223SynchronizedLyricsFrame4typeEv) \
    X(_ZNK6TagLib5ID3v223TextIdentificationFrame12textEncodingEv) \
    X(_ZNK6TagLib5ID3v223TextIdentificationFrame9fieldListEv) \
    X(_ZNK6TagLib5ID3v225UnsynchronizedLyricsFrame12textEncodingEv) \
    X(_ZNK6TagLib5ID3v225UnsynchronizedLyricsFrame4textEv) \
    X(_ZNK6TagLib5ID3v23Tag9frameListEv) \
    X(_ZNK6TagLib6String4dataENS0_4TypeE) \
    X(_ZNK6TagLib6String9toCStringEb) \
    X(_ZNK6TagLib6Vorbis4File3tagEv)

#if defined(__x86_64__)
#define JUMP(pointer) "jmp *" pointer "(%rip)"
#elif defined(__aarch64__)
#define JUMP(pointer) "adrp x16, " pointer "\nldr x16, [x16, :lo12:" pointer "]\nbr x16"
#else
#error "Define JUMP for this processor."
#endif

// Hidden, so that TagLib's own calls never come here.
#define DEFINE(name)                                                        \
    extern "C" {                                                            \
    __attribute__((visibility("hidden"), used)) void *shelf##name;          \
    }                                                                       \
    __asm__(".pushsection .text\n.p2align 2\n.globl " #name "\n.hidden " #name "\n.type " #name ", %function\n" #name \
            ":\n" JUMP("shelf" #name) "\n.popsection");
TAGLIB_FUNCTIONS(DEFINE)

#define BIND(name) \
    if (!(shelf##name = dlsym(library, #name))) return dlerror();

const char *shelf_load_taglib(void) {
    void *library = dlopen(LIBRARY_FILE, RTLD_LAZY);
    if (!library) return dlerror();
    TAGLIB_FUNCTIONS(BIND)
    return nullptr;
}

const char *shelf_taglib_package(void) { return PACKAGE; }
