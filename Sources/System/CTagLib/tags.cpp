#include "shim.h"

#include <cstring>
#include <typeinfo>

#include <taglib/apetag.h>
#include <taglib/attachedpictureframe.h>
#include <taglib/flacfile.h>
#include <taglib/id3v1tag.h>
#include <taglib/id3v2framefactory.h>
#include <taglib/id3v2tag.h>
#include <taglib/mp4file.h>
#include <taglib/mpegfile.h>
#include <taglib/opusfile.h>
#include <taglib/synchronizedlyricsframe.h>
#include <taglib/textidentificationframe.h>
#include <taglib/tfilestream.h>
#include <taglib/tpropertymap.h>
#include <taglib/unsynchronizedlyricsframe.h>
#include <taglib/vorbisfile.h>
#include <taglib/wavfile.h>
#include <taglib/xiphcomment.h>

using namespace TagLib;

// TagLib 1 wants a factory of frames with a stream, and TagLib 2 would rather not have one.
#if TAGLIB_MAJOR_VERSION < 2
#define WITH_FRAMES(stream) stream, ID3v2::FrameFactory::instance()
#else
#define WITH_FRAMES(stream) stream
#endif

namespace {

// dynamic_cast would need TagLib's type information when Shelf starts. An encrypted frame has a name but no class.
template <class Kind> const Kind *as(const ID3v2::Frame *frame, const char *name) {
    return std::strstr(typeid(*frame).name(), name) ? static_cast<const Kind *>(frame) : nullptr;
}

struct Reader {
    ShelfSound *sound;
    void *context;
    ShelfTagHandler handler;

    void send(ShelfTagPart part, const ByteVector &bytes, long number = 0, const char *name = "") const {
        handler(context, part, name, bytes.data(), bytes.size(), number);
    }

    void send(ShelfTagPart part, const String &text, long number = 0, const char *name = "") const {
        send(part, text.data(String::UTF8), number, name);
    }

    void measure(const AudioProperties *properties) const {
        if (!properties) return;
        sound->milliseconds = properties->lengthInMilliseconds();
        sound->sample_rate = properties->sampleRate();
    }

    void read(const PropertyMap &properties) const {
        send(SHELF_TAG, String());
        for (const auto &property : properties) {
            for (const String &value : property.second) send(SHELF_PROPERTY, value, 0, property.first.toCString(true));
        }
    }

    void read(const List<FLAC::Picture *> &pictures) const {
        for (const FLAC::Picture *picture : pictures) send(SHELF_PICTURE, picture->data(), picture->type());
    }

    void read(Ogg::XiphComment *tag) const {
        if (!tag) return;
        read(tag->properties());
        read(tag->pictureList());
    }

    void read(const MP4::Tag *tag) const {
        if (!tag) return;
        read(tag->properties());
        if (!tag->contains("covr")) return;
        const MP4::CoverArtList covers = tag->item("covr").toCoverArtList();
        for (const MP4::CoverArt &cover : covers) send(SHELF_PICTURE, cover.data(), 3);
    }

    void read(const ID3v1::Tag *tag) const {
        if (!tag) return;
        read(tag->properties());
        for (const String &text : {tag->title(), tag->artist(), tag->album()}) send(SHELF_LATIN1, text);
    }

    void read(const ID3v2::SynchronizedLyricsFrame *frame) const {
        send(SHELF_TIMED_FRAME, String(), frame->type());
        double unit = 1;
        if (frame->timestampFormat() == ID3v2::SynchronizedLyricsFrame::AbsoluteMpegFrames && sound->sample_rate > 0) {
            unit = (sound->sample_rate < 32000 ? 576 : 1152) * 1000.0 / sound->sample_rate;
        }
        const ID3v2::SynchronizedLyricsFrame::SynchedTextList entries = frame->synchedText();
        for (const auto &entry : entries) {
            send(SHELF_TIMED_TEXT, entry.text, static_cast<long>(entry.time * unit));
            if (frame->textEncoding() == String::Latin1) send(SHELF_LATIN1, entry.text);
        }
    }

    void read(const ID3v2::Tag *tag) const {
        if (!tag) return;
        read(tag->properties());
        for (const ID3v2::Frame *frame : tag->frameList()) {
            if (auto text = as<ID3v2::TextIdentificationFrame>(frame, "TextIdentificationFrame")) {
                if (text->textEncoding() != String::Latin1) continue;
                const StringList fields = text->fieldList();
                for (const String &field : fields) send(SHELF_LATIN1, field);
            } else if (auto words = as<ID3v2::UnsynchronizedLyricsFrame>(frame, "UnsynchronizedLyricsFrame")) {
                if (words->textEncoding() == String::Latin1) send(SHELF_LATIN1, words->text());
            } else if (auto timed = as<ID3v2::SynchronizedLyricsFrame>(frame, "SynchronizedLyricsFrame")) {
                read(timed);
            } else if (auto picture = as<ID3v2::AttachedPictureFrame>(frame, "AttachedPictureFrame")) {
                send(SHELF_PICTURE, picture->picture(), picture->type());
            }
        }
    }

    template <class Container> bool opens(const Container &file) const {
        if (file.isValid()) measure(file.audioProperties());
        return file.isValid();
    }

    template <class Container> bool readOnlyTag(IOStream *stream) const {
        Container file(stream);
        if (!opens(file)) return false;
        read(file.tag());
        return true;
    }

    bool readMPEG(IOStream *stream) const {
        MPEG::File file(WITH_FRAMES(stream));
        if (!opens(file)) return false;
        sound->first_frame = file.firstFrameOffset();
        if (file.hasID3v2Tag()) read(file.ID3v2Tag());
        if (file.hasAPETag()) read(file.APETag()->properties());
        if (file.hasID3v1Tag()) read(file.ID3v1Tag());
        return true;
    }

    bool readFLAC(IOStream *stream) const {
        FLAC::File file(WITH_FRAMES(stream));
        if (!opens(file)) return false;
        read(file.xiphComment());
        read(file.pictureList());
        read(file.ID3v2Tag());
        read(file.ID3v1Tag());
        return true;
    }

    bool readWAV(IOStream *stream) const {
        RIFF::WAV::File file(stream);
        if (!opens(file)) return false;
        if (file.hasID3v2Tag()) read(file.ID3v2Tag());
        if (file.hasInfoTag()) read(file.InfoTag()->properties());
        return true;
    }
};

}

bool shelf_read_tags(const char *path, ShelfContainer container, ShelfSound *sound, void *context,
                     ShelfTagHandler handler) try {
    *sound = {0, 0, -1};
    const Reader reader = {sound, context, handler};
    FileStream stream(path, true);
    if (!stream.isOpen()) return false;
    switch (container) {
    case SHELF_MPEG: return reader.readMPEG(&stream);
    case SHELF_FLAC: return reader.readFLAC(&stream);
    case SHELF_VORBIS: return reader.readOnlyTag<Ogg::Vorbis::File>(&stream);
    case SHELF_OPUS: return reader.readOnlyTag<Ogg::Opus::File>(&stream);
    case SHELF_MP4: return reader.readOnlyTag<MP4::File>(&stream);
    case SHELF_WAV: return reader.readWAV(&stream);
    }
    return false;
} catch (...) {
    return false;
}
