return {
    ["bookmarks"] = {
        [1] = { ["datetime"] = "2020-01-02 03:04:05", ["highlighted"] = true, ["notes"] = "Whelks.", ["page"] = 3,
            ["pos0"] = { ["x"] = 1.5, ["y"] = 2 }, ["text"] = "Page 3 Whelks. @ 2020-01-02 03:04:05" },
        [2] = 7,
    },
    ["highlight"] = { [3] = { [1] = { ["datetime"] = "2020-01-02 03:04:05", ["pos0"] = { ["x"] = 1.5, ["y"] = 2 },
        ["text"] = "Whelks." } } },
    ["doc_pages"] = 9,
    ["last_page"] = 3,
}
