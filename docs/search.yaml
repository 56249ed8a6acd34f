# What the search knows of each language, beside the terms of glossary.yaml. All of it is optional.
#
#   skip      words that make a question but say nothing of its subject
#   endings   patterns for the end of a word without its accents, and what the stemmer needs there
#   synonyms  groups of words that a reader may use for one thing

en:
  skip: >-
    a an the is are was were be been do does did i my me we our you your it its this that these there
    what which who why when where how can could should would will may to of in on at for with from by
    and as if so about have has happen happens mean means need want way use using please explain
    inside within into between
  synonyms:
    - [maximum, max, at most, limit, longest, largest, how many, how long, how big]
    - [size, length, bytes, big, large, long]
    - [delete, remove, erase]
    - [change, rename, move, modify, immutable]
    - [paging, pagination, paginate, next page, cursor]
    - [sort, order]
    - [conflict, race, aborted, collision]
    - [retry, try again, start again, attempts]
    - [stale, lag, eventual, out of date]
    - [assigned, automatic, auto, generated]
    - [increase, sequential, increment, monotonic]
    - [digit, number]
    - [start, begin]
    - [allocate, reserve]
    - [persist, persistent, keep data, disk, sqlite]
    - [back up, backup, restore]
    - [docker, container]
    - [emulator, implementation]
    - [server, emulator, serve]
    - [speed, performance, fast, slow, benchmark]
    - [install, quick start, get started, setup]
    - [cross-group, xg, several entity groups, multiple entity groups]
    - [namespace, tenant, tenancy, multitenancy]
    - [list, array, repeated]
    - [refused, rejected, forbidden, invalid, illegal]
    - [descendants, children, cascade]
    - [absent, missing, not exist, nonexistent]
    - [encoded key, urlsafe, base64, decode]
    - [known failures, expected failures, xfail, ignore failures]
    - [unique, uniqueness, duplicate, same name]
    - [difference, differ, different]
    - [lost update, overwrite, serializable]
    - [atomic, all or nothing]
    - [hosted, production, google cloud]
    - [compare, comparison, best]

pt_BR:
  skip: >-
    o a os as um uma é são de do da dos das em no na nos nas ao para por com e que qual quais quando
    onde como porque posso pode podem devo eu meu minha meus minhas se ser ter tem há isso acontece
    significa preciso quero usar fazer faço dentro entre
  endings:
    c(ao|oes)$: ção
    oes$: ão
    ao$: ão
    (?<=..)ais$: al
    encias?$: ência
    ave(l|is)$: ável
    ive(l|is)$: ível
  synonyms:
    - [máximo, limite, quantos, quantas]
    - [tamanho, comprimento, bytes, grande]
    - [excluir, exclusão, apagar, remover, deletar]
    - [mudar, alterar, renomear, mover, trocar, imutável]
    - [paginação, paginar, próxima página, cursor]
    - [ordenar, ordenação, ordem, classificar]
    - [conflito, corrida, abortada, colisão]
    - [tentativa, tentar de novo, tentar novamente, repetir]
    - [desatualizado, atraso, eventual, obsoleto]
    - [atribuído, automático, gerado]
    - [aumentar, crescer, crescente, sequencial]
    - [dígito, número, algarismo]
    - [começar, iniciar]
    - [alocar, reservar]
    - [gravar, gravação, escrever, escrita, salvar]
    - [persistir, guardar, manter, disco, sqlite]
    - [backup, cópia de segurança, restaurar]
    - [docker, contêiner, container]
    - [emulador, implementação]
    - [servidor, emulador]
    - [velocidade, desempenho, performance, rápido, lento]
    - [instalar, instalação, início rápido]
    - [entre grupos, xg, vários grupos]
    - [namespace, espaço de nomes]
    - [lista, array]
    - [recusado, rejeitado, proibido, inválido]
    - [descendentes, filhos, cascata]
    - [ausente, inexistente, não existe, precisa existir]
    - [chave codificada, urlsafe, base64, decodificar]
    - [falhas conhecidas, falhas esperadas]
    - [único, unicidade, duplicado, mesmo nome]
    - [diferença, difere, diferente]
    - [atômica, atomicidade, tudo ou nada]
    - [bloqueio, trava, lock]
    - [comparar, comparação, melhor]

zh_CN:
  skip: 为什么 是什么 什么 怎么样 怎么办 怎么 怎样 如何 是否 能否 能不能 可不可以 可以 哪些 哪个 意思 我 吗 呢 的 了 是
  synonyms:
    - [最多, 最大, 最长, 上限, 限制, 多少, 几个, 多长]
    - [大小, 长度, 字节, 多大]
    - [删除, 移除, 删掉]
    - [改变, 修改, 更改, 重命名, 移动, 不可变]
    - [分页, 翻页, 下一页, 游标]
    - [排序, 顺序]
    - [冲突, 竞争, 中止]
    - [重试, 再试]
    - [过时, 滞后, 延迟, 最终一致, 旧数据]
    - [自动分配, 自动生成, 分配]
    - [递增, 自增, 连续]
    - [开头, 开始]
    - [持久化, 保存, 磁盘, sqlite]
    - [备份, 恢复]
    - [docker, 容器]
    - [模拟器, 仿真器, 实现]
    - [服务器, 模拟器]
    - [速度, 性能, 基准]
    - [安装, 入门, 快速开始]
    - [跨组, xg, 多个实体组]
    - [命名空间, 多租户]
    - [列表, 数组]
    - [拒绝, 禁止, 非法, 无效]
    - [后代, 子实体, 级联]
    - [不存在, 缺失, 必须存在]
    - [编码, 解码, urlsafe, base64]
    - [已知失败, 预期失败]
    - [唯一, 重复, 同名, 重名]
    - [区别, 差异, 不同]
    - [原子, 全部或全不]
    - [比较, 对比, 最好]

zh_TW:
  skip: 為什麼 是什麼 什麼 怎麼樣 怎麼辦 怎麼 怎樣 如何 是否 能否 能不能 可不可以 可以 哪些 哪個 意思 我 嗎 呢 的 了 是
  synonyms:
    - [最多, 最大, 最長, 上限, 限制, 多少, 幾個, 多長]
    - [大小, 長度, 位元組, 多大]
    - [刪除, 移除, 刪掉]
    - [改變, 修改, 變更, 更改, 重新命名, 移動, 不可變]
    - [分頁, 翻頁, 下一頁, 游標]
    - [排序, 順序]
    - [衝突, 競爭, 中止]
    - [重試, 再試]
    - [過時, 落後, 延遲, 最終一致, 舊資料]
    - [指派, 自動產生, 分配]
    - [遞增, 連續]
    - [開頭, 開始]
    - [持久化, 保存, 磁碟, sqlite]
    - [備份, 還原]
    - [docker, 容器]
    - [模擬器, 實作]
    - [伺服器, 模擬器]
    - [速度, 效能, 性能, 基準]
    - [安裝, 入門, 快速開始]
    - [跨群組, xg, 多個實體群組]
    - [命名空間, 多租戶]
    - [清單, 串列, 列表, 陣列]
    - [拒絕, 禁止, 不合法, 無效]
    - [子系, 子項, 子實體, 連帶]
    - [父項, 父實體]
    - [不存在, 缺少, 必須存在]
    - [編碼, 解碼, urlsafe, base64]
    - [已知失敗, 預期失敗]
    - [唯一, 重複, 同名]
    - [區別, 差異, 不同]
    - [不可分割, 原子]
    - [比較, 最好]
