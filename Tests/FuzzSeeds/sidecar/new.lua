-- /books/Tin.sdr/metadata.epub.lua
return {
    ["annotations"] = {
        [1] = {
            ["chapter"] = "Shore",
            ["color"] = "olive",
            ["datetime"] = "2023-06-05 21:04:06",
            ["drawer"] = "lighten",
            ["note"] = "Caf\195\169 \"Tin\"\
and more",
            ["pageno"] = 10,
            ["pos0"] = "/body/DocFragment[5]/body/p[9]/text().4",
            ["pos1"] = "/body/DocFragment[5]/body/p[9]/text().11",
            ["text"] = [[Whelks.]],
        },
    },
    ["doc_pages"] = 100,
    ["doc_path"] = "/books/Tin.epub",
    ["doc_props"] = { authors = "Bo Tarn", title = "Tin", identifiers = "isbn:9780000000002" },
    ["last_xpointer"] = "#_doc_fragment_4_ c37",
    ["partial_md5_checksum"] = "07002923d687cd67b695e8c3bdaabff9",
    ["percent_finished"] = 0.25,
    ["summary"] = { modified = "2023-06-05", rating = 4, status = "complete" },
}
